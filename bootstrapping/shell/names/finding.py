from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import bootstrapping
from bootstrapping.shell.choosing import Columns, Encodings, Headers, Options, Separators, Sheets
from bootstrapping.shell.console import ModelFile, items_of, progress_bar, tell, write
from bootstrapping.shell.inputs import Seed, read_input

if TYPE_CHECKING:
    from bootstrapping.names import Corpus

VerdictFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="word⇥yes, no, person, place or organisation."),
]


def rank(
    model: ModelFile,
    vocabulary: Annotated[Path, typer.Argument(help="Running text, counts or a list of words.")],
    verdicts: VerdictFile = None,
    top: Annotated[int | None, typer.Option(min=1, metavar="K", help="Only so many.")] = None,
    every_form: Annotated[
        bool, typer.Option("--all", help="Inflected forms and answered words too.")
    ] = False,
    seed: Seed = 0,
    column: Columns = None,
    sheet: Sheets = None,
    header: Headers = None,
    separator: Separators = None,
    encoding: Encodings = None,
) -> None:
    """Print word⇥count⇥likelihood⇥base⇥type⇥sentence, likeliest name first."""
    from bootstrapping import names

    loaded = bootstrapping.Model.load(model)
    options = Options(column, sheet, header, separator, encoding, ["verdicts"])
    said, types = read_verdicts_of(verdicts, loaded.script, options)
    corpus = read_corpus_of(vocabulary, loaded.script, options)
    with progress_bar() as show:
        survey = names.survey(corpus, loaded, seed=seed, progress=show)
    if unknown := [word for word in said if loaded.key(word) not in survey.rows]:
        tell(f"{verdicts}: {len(unknown):,} words are not in the vocabulary (first: {unknown[0]})")
    ranking = names.rank(survey, loaded.memory.given, said, types)
    write(
        f"{word}\t{count}\t{likelihood:.4f}\t{base}\t{kind}\t{sentence}\n"
        for word, count, likelihood, base, kind, sentence in islice(
            ranking if every_form else ranking.queue(), top
        )
    )


def read_verdicts_of(
    file: Path | None, script: str, options: Options
) -> tuple[dict[str, bool], dict[str, str]]:
    """Which words are names, and the types of some."""
    from bootstrapping.files.verdicts import read_verdicts

    if not file:
        return {}, {}
    with options.about("verdicts") as choices:
        said = items_of(read_verdicts(*read_input(file), script=script, choices=choices), file)
    return {v.word: v.is_name for v in said}, {v.word: v.type for v in said if v.type}


def read_corpus_of(file: Path, script: str, options: Options, label: str = "") -> "Corpus":
    from bootstrapping.files.contents import VOCABULARY
    from bootstrapping.files.corpus import read_corpus

    with options.about(label, VOCABULARY.roles) as choices:
        corpus, reading = read_corpus(*read_input(file), script=script, choices=choices)
    items_of(reading, file)
    return corpus
