from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import bootstrapping
from bootstrapping.errors import InputError
from bootstrapping.shell.console import PairFile, items_of, progress_bar, tell
from bootstrapping.shell.outputs import check_outputs

if TYPE_CHECKING:
    from bootstrapping.dictionary.word_list import WordList
    from bootstrapping.training import Training

_SUSPECTS_SHOWN = 10


class PresetName(StrEnum):
    fast = "fast"
    best = "best"
    paper = "paper"


def train(
    pairs: PairFile,
    out: Annotated[Path, typer.Option(metavar="MODEL", help="Where to write the model.")],
    vocabulary: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Native words to mine: a list, counts or running text."),
    ] = None,
    dictionary: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="More English names, with or without counts. Repeatable."
        ),
    ] = None,
    preset: Annotated[PresetName, typer.Option(help="How to train.")] = PresetName.best,
    mined: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the mined pairs, marked unchecked.")
    ] = None,
    every_word: Annotated[
        bool,
        typer.Option("--every-word", help="Mine all of the vocabulary, not only likely names."),
    ] = False,
    seed: Annotated[int, typer.Option(help="The same seed gives the same model.")] = 0,
) -> None:
    """Train a model on pairs; with a vocabulary, also mine more pairs from it."""
    from bootstrapping.files.pairs import read_pairs
    from bootstrapping.files.words import read_english_names
    from bootstrapping.seeds import Seeds

    if mined and not vocabulary:
        raise InputError("--mined needs --vocabulary: there is nothing to mine.")
    check_outputs([out, mined], [pairs, vocabulary, *(dictionary or [])])
    rows = items_of(read_pairs(pairs.read_bytes(), str(pairs)), pairs)
    accepted = [(row.native, row.english) for row in rows if row.is_trusted]
    rejected = [(row.native, row.english) for row in rows if row.is_rejected]
    if unchecked := len(rows) - len(accepted) - len(rejected):
        tell(f"{pairs}: {unchecked:,} unchecked pairs are left out")
    try:
        script = Seeds.of(accepted, rejected, None).script
    except InputError as error:
        raise InputError(f"{pairs}: {error}") from error
    lists = [
        bootstrapping.WordList(
            path.name, dict(items_of(read_english_names(path.read_bytes(), str(path)), path))
        )
        for path in dictionary or []
    ]
    words = (
        _words_to_mine(vocabulary, script, accepted, lists, every_word, seed) if vocabulary else []
    )
    with progress_bar() as show:
        training = bootstrapping.train(
            accepted,
            vocabulary=words,
            dictionary=lists,
            preset=preset.value,
            rejected=rejected,
            seed=seed,
            progress=show,
        )
    training.model.save(out)
    if mined:
        _write_mined(training, mined)
    _report(training, len(accepted))


def _words_to_mine(
    path: Path,
    script: str,
    pairs: list[tuple[str, str]],
    lists: list["WordList"],
    every_word: bool,
    seed: int,
) -> list[str]:
    from bootstrapping.files.corpus import read_corpus
    from bootstrapping.names import names_to_mine

    corpus, reading = read_corpus(path.read_bytes(), str(path), script=script)
    words = [word for word, _ in items_of(reading, path)]
    if every_word:
        return words
    with progress_bar() as show:
        names = names_to_mine(corpus, pairs, dictionary=lists, seed=seed, progress=show)
    if len(names) < len(words):
        tell(f"{path}: {len(names):,} of its {len(words):,} words may be new names.")
    return names


def _write_mined(training: "Training", path: Path) -> None:
    from bootstrapping.archive import write_whole
    from bootstrapping.files.pairs import PairRow, write_pairs

    rows = (
        PairRow(each.native, spelling, state="unchecked", origin="mined", confidence=confidence)
        for each in training.mined
        for spelling, confidence in each.answers[:1]
    )
    write_whole(path, "".join(write_pairs(rows, full=True)).encode())


def _report(training: "Training", pairs: int) -> None:
    if training.proposals:
        for each in training.rounds:
            kept = " (kept)" if each.number == training.best_round else ""
            tell(f"Round {each.number}: {each.mined:,} mined, {each.accuracy:.1%} right{kept}")
        tell(f"{len(training.mined):,} of {len(training.proposals):,} words meet the constraints.")
    if training.suspects:
        tell(f"{len(training.suspects):,} pairs look wrong:")
    for native, english, expected in training.suspects[:_SUSPECTS_SHOWN]:
        tell(f"  {native} / {english}" + (f" (expected {expected})" if expected else ""))
    tell(
        f"Trained on {pairs:,} pairs. Cross-validated on {training.held_out:,} words, "
        f"the first answer is right {training.accuracy:.1%} of the time."
    )
