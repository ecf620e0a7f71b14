from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import bootstrapping
from bootstrapping.errors import InputError
from bootstrapping.shell.choosing import Columns, Encodings, Headers, Options, Separators, Sheets
from bootstrapping.shell.console import ModelFile, items_of, progress_bar, tell, write
from bootstrapping.shell.inputs import Seed, TextFile, read_input

if TYPE_CHECKING:
    from bootstrapping.model import Model
    from bootstrapping.names import Ranking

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
    options = Options(column, sheet, header, separator, encoding, ["verdicts"])
    ranking = _ranking(bootstrapping.Model.load(model), vocabulary, verdicts, seed, options, "")
    write(
        f"{word}\t{count}\t{likelihood:.4f}\t{base}\t{kind}\t{sentence}\n"
        for word, count, likelihood, base, kind, sentence in islice(
            ranking if every_form else ranking.queue(), top
        )
    )


def mark(
    model: ModelFile,
    file: TextFile = None,
    vocabulary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="More text to learn names from.")
    ] = None,
    verdicts: VerdictFile = None,
    tagger: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An entity tagger, to find the names.")
    ] = None,
    column: Columns = None,
    sheet: Sheets = None,
    header: Headers = None,
    separator: Separators = None,
    encoding: Encodings = None,
) -> None:
    """Print line⇥column⇥name⇥base⇥type⇥spelling⇥confidence for each name in a text."""
    from bootstrapping.files.decoding import read_lines
    from bootstrapping.names import Tagger, mark_names

    if verdicts and not vocabulary:
        raise InputError("--verdicts needs --vocabulary, which may be the text itself.")
    loaded = bootstrapping.Model.load(model)
    data, name = read_input(file)
    options = Options(column, sheet, header, separator, encoding, ["vocabulary", "verdicts"])
    with options.about() as choices:
        text = "\n".join(read_lines(data, name, loaded.script, choices=choices)[0])
    finder = Tagger.load(tagger) if tagger else None
    ranking = (
        _ranking(loaded, vocabulary, verdicts, 0, options, "vocabulary") if vocabulary else None
    )
    for each in mark_names(text, loaded, ranking, finder, name=name):
        line, offset = (
            text.count("\n", 0, each.start) + 1,
            each.start - text.rfind("\n", 0, each.start),
        )
        cells = (line, offset, " ".join(each.text.split()), each.base, each.type, each.spelling)
        write([*(f"{cell}\t" for cell in cells), f"{each.confidence:.4f}\n"])


def _ranking(
    model: "Model", vocabulary: Path, verdicts: Path | None, seed: int, options: Options, label: str
) -> "Ranking":
    from bootstrapping import names
    from bootstrapping.files.contents import VOCABULARY
    from bootstrapping.files.corpus import read_corpus
    from bootstrapping.files.verdicts import read_verdicts

    script, said = model.script, []
    if verdicts:
        with options.about("verdicts") as choices:
            said = items_of(
                read_verdicts(*read_input(verdicts), script=script, choices=choices), verdicts
            )
    with options.about(label, VOCABULARY.roles) as choices:
        corpus, reading = read_corpus(*read_input(vocabulary), script=script, choices=choices)
    items_of(reading, vocabulary)
    with progress_bar() as show:
        survey = names.survey(corpus, model, seed=seed, progress=show)
    if unknown := [v.word for v in said if survey.orthography.key(v.word) not in survey.rows]:
        tell(f"{verdicts}: {len(unknown):,} words are not in the vocabulary (first: {unknown[0]})")
    return names.rank(
        survey,
        model.memory.given,
        {verdict.word: verdict.is_name for verdict in said},
        {verdict.word: verdict.type for verdict in said if verdict.type},
    )
