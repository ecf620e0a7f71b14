from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import bootstrapping
from bootstrapping.errors import InputError, PairsError
from bootstrapping.files.choices import Choices
from bootstrapping.presets import DEFAULT_PRESET, PRESETS, SINGLE_GENERATORS
from bootstrapping.runtime.atomic_write import replacing
from bootstrapping.shell.choosing import Columns, Encodings, Headers, Options, Separators, Sheets
from bootstrapping.shell.console import items_of, progress_bar, tell
from bootstrapping.shell.inputs import blaming, read_input, read_pair_file
from bootstrapping.shell.outputs import check_outputs

if TYPE_CHECKING:
    from bootstrapping.dictionary.word_list import WordList
    from bootstrapping.training.loop import Training

_SUSPECTS_SHOWN = 10
_KINDS = {"given": "names", "local": "local names", "foreign": "well-known foreign places"}


PresetName = StrEnum("PresetName", list(PRESETS))  # type: ignore[misc]
GeneratorName = StrEnum("GeneratorName", list(SINGLE_GENERATORS))  # type: ignore[misc]


class ReadAs(StrEnum):
    table = "table"
    text = "text"


def train(
    out: Annotated[Path, typer.Option(metavar="MODEL", help="Where to write the model.")],
    pairs: Annotated[
        Path | None,
        typer.Argument(metavar="[PAIRS]", help="native⇥english, a line for each right spelling."),
    ] = None,
    language: Annotated[
        str, typer.Option(metavar="TAG", help="Start from this language's places, as hy or fa.")
    ] = "",
    vocabulary: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Native words to mine: a list, counts or running text."),
    ] = None,
    dictionary: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="More names in the script that the model writes. Repeatable."
        ),
    ] = None,
    preset: Annotated[PresetName, typer.Option(help="How to train.")] = PresetName[DEFAULT_PRESET],
    reverse: Annotated[
        bool,
        typer.Option("--reverse", help="Write native names. The vocabulary joins the dictionary."),
    ] = False,
    generator: Annotated[
        GeneratorName | None, typer.Option(help="Use this generator alone, not the preset's.")
    ] = None,
    mined: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the mined pairs, marked unchecked.")
    ] = None,
    every_word: Annotated[
        bool,
        typer.Option("--every-word", help="Mine all of the vocabulary, not only likely names."),
    ] = False,
    seed: Annotated[int, typer.Option(help="The same seed gives the same model.")] = 0,
    read_as: Annotated[
        ReadAs | None, typer.Option(help="Whether the vocabulary is a table or running text.")
    ] = None,
    column: Columns = None,
    sheet: Sheets = None,
    header: Headers = None,
    separator: Separators = None,
    encoding: Encodings = None,
) -> None:
    """Train a model on pairs, a language or both; with a vocabulary, also mine more pairs from it.

    Options about columns, sheets and encodings are for PAIRS. For another file, begin the value
    with "vocabulary:" or "dictionary:", as in --sheet vocabulary:Words.
    """
    from bootstrapping.files.contents import VOCABULARY
    from bootstrapping.names import names_to_mine
    from bootstrapping.symbols.direction import scripts_of
    from bootstrapping.text.scripts import LATIN
    from bootstrapping.training.starter.language import language_named

    if not pairs and not language:
        raise InputError("Give a file of pairs, or --language, as in --language hy.")
    if mined and not vocabulary:
        raise InputError("--mined needs --vocabulary: there is nothing to mine.")
    if mined and reverse:
        raise InputError("--mined does not go with --reverse, where the vocabulary is not mined.")
    check_outputs([out, mined], [pairs, vocabulary, *(dictionary or [])])
    options = Options(column, sheet, header, separator, encoding, ["vocabulary", "dictionary"])
    is_text = None if read_as is None else read_as is ReadAs.text
    script = language_named(language).script if language else ""
    rows = read_pair_file(pairs, options, target=None) if pairs else []
    source = pairs or f"--language {language}"
    accepted = [(row.native, row.english) for row in rows if row.is_trusted]
    rejected = [(row.native, row.english) for row in rows if row.is_rejected]
    if unchecked := len(rows) - len(accepted) - len(rejected):
        tell(f"{pairs}: {unchecked:,} unchecked pairs are left out")
    with blaming(source):
        native, other = scripts_of(accepted) if accepted or not script else (script, LATIN)
    written = native if reverse else other
    with options.about("dictionary", VOCABULARY.roles) as choices:
        lists = [_word_list(path, written, choices) for path in dictionary or []]
    words: list[str] = []
    with options.about("vocabulary", VOCABULARY.roles) as choices, blaming(source, PairsError):
        choices = replace(choices, is_text=is_text)
        if vocabulary and reverse:
            lists.insert(0, _word_list(vocabulary, written, choices))
        elif vocabulary:
            # Telling names from other words rests on the English dictionary.
            sift = partial(
                names_to_mine, pairs=accepted, language=language, dictionary=lists, seed=seed
            )
            sifts = written == LATIN and not every_word
            words = _words_to_mine(vocabulary, native, choices, sift if sifts else None)
    with blaming(source, PairsError), progress_bar() as show:
        training = bootstrapping.train(
            accepted,
            language=language,
            vocabulary=words,
            dictionary=lists,
            preset=preset.value,
            generator=generator.value if generator else None,
            reverse=reverse,
            rejected=rejected,
            seed=seed,
            progress=show,
        )
    training.model.save(out)
    if mined:
        _write_mined(training, mined)
    _report(training, len(accepted))


def _word_list(path: Path, script: str, choices: Choices) -> "WordList":
    from bootstrapping.files.words import read_english_names, read_vocabulary
    from bootstrapping.text.scripts import LATIN

    read = read_english_names if script == LATIN else partial(read_vocabulary, script=script)
    reading = read(*read_input(path), choices=choices)
    return bootstrapping.WordList(path.name, dict(items_of(reading, path)))


def _words_to_mine(
    path: Path, script: str, choices: Choices, sift: Callable[..., list[str]] | None
) -> list[str]:
    from bootstrapping.files.corpus import read_corpus

    corpus, reading = read_corpus(*read_input(path), script=script, choices=choices)
    words = [word for word, _ in items_of(reading, path)]
    if sift is None:
        return words
    with progress_bar() as show:
        names = sift(corpus, progress=show)
    if len(names) < len(words):
        tell(f"{path}: {len(names):,} of its {len(words):,} words may be new names.")
    return names


def _write_mined(training: "Training", path: Path) -> None:
    from bootstrapping.files.pairs import PairRow, write_pairs

    rows = (
        PairRow(each.native, spelling, state="unchecked", origin="mined", confidence=confidence)
        for each in training.mined
        for spelling, confidence in each.answers[:1]
    )
    with replacing(path) as file:
        file.writelines(map(str.encode, write_pairs(rows, full=True)))


def _report(training: "Training", pairs: int) -> None:
    if training.proposals:
        for each in training.rounds if training.held_out else ():
            kept = " (kept)" if each.number == training.best_round else ""
            tell(f"Round {each.number}: {each.mined:,} mined, {each.accuracy:.1%} right{kept}")
        tell(f"{len(training.mined):,} of {len(training.proposals):,} words meet the constraints.")
    if training.suspects:
        tell(f"{len(training.suspects):,} pairs look wrong:")
    for native, english, expected in training.suspects[:_SUSPECTS_SHOWN]:
        tell(f"  {native} / {english}" + (f" (expected {expected})" if expected else ""))
    if not training.held_out:
        tell("Trained on the language's starter pairs, which nobody has checked.")
        tell("Its accuracy is unknown: measure it with onoma evaluate, or train with some pairs.")
        return
    tell(
        f"Trained on {pairs:,} pairs. Cross-validated on {training.held_out:,} "
        f"{_KINDS[training.held_out_kind]}, "
        f"the first answer is right {training.accuracy:.1%} of the time."
    )
    if training.is_unlike_vocabulary:
        tell("The vocabulary looks unlike those, so the model may do worse on it.")
