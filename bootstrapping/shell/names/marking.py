from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import bootstrapping
from bootstrapping.shell.choosing import Columns, Encodings, Headers, Options, Separators, Sheets
from bootstrapping.shell.console import ModelFile, progress_bar, write
from bootstrapping.shell.inputs import TextFile, read_input
from bootstrapping.shell.names.finding import VerdictFile, read_corpus_of, read_verdicts_of
from bootstrapping.shell.texts import GlossaryFile, read_glossary_of, text_lines

if TYPE_CHECKING:
    from bootstrapping.model import Model
    from bootstrapping.names import Corpus, MarkedName

_LEARNT_FROM = 2_000_000  # characters, at the start of the text


def mark(
    model: ModelFile,
    file: TextFile = None,
    vocabulary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="More text to learn names from.")
    ] = None,
    verdicts: VerdictFile = None,
    glossary: GlossaryFile = None,
    titles: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="English titles. Adds each name's title⇥score."),
    ] = None,
    recogniser: Annotated[
        str | None,
        typer.Option(
            "--recogniser",
            "--tagger",
            metavar="NAME|FOLDER|TAGGER",
            help="A pretrained model or an entity tagger, to find the names.",
        ),
    ] = None,
    column: Columns = None,
    sheet: Sheets = None,
    header: Headers = None,
    separator: Separators = None,
    encoding: Encodings = None,
) -> None:
    """Print line⇥column⇥name⇥base⇥type⇥spelling⇥confidence for each name in a text."""
    from bootstrapping import names
    from bootstrapping.linking import Linker, TitleIndex
    from bootstrapping.names.marking import batched_lines, require_script, require_spaces
    from bootstrapping.sentences import load_recogniser

    loaded = bootstrapping.Model.load(model)
    loaded.require_english("Finding names")
    if not recogniser:
        require_spaces(loaded.script)
    labels = ["vocabulary", "verdicts", "glossary", "titles"]
    options = Options(column, sheet, header, separator, encoding, labels)
    said, types = read_verdicts_of(verdicts, loaded.script, options)
    terms = read_glossary_of(glossary, loaded.script, options)
    marker = partial(names.Marker, loaded, glossary=terms, verdicts=said, types=types)
    with options.about("titles") as choices:
        linker = (
            Linker(loaded, TitleIndex.from_file(*read_input(titles), choices)) if titles else None
        )
    with text_lines(file, loaded.script, options) as (lines, name), progress_bar() as show:
        opening = next(batched_lines(lines, _LEARNT_FROM), [])
        require_script("".join(opening), loaded, name)
        show("Reading what is known", None)
        finder = load_recogniser(recogniser, loaded.script) if recogniser else None
        ranking = None
        own = [] if vocabulary and vocabulary == file else opening
        if corpus := _corpus(loaded, own, vocabulary, options):
            survey = names.survey(corpus, loaded, progress=show)
            ranking = names.rank(survey, loaded.memory.given, said, types)
            ranking = ranking if finder else marker(ranking).taught(show)
        link = partial(linker.link_all, top=1) if linker else None
        marked = marker(ranking, finder).mark_lines(chain(opening, lines), link)
        for number, found in enumerate(marked, 1):
            show(f"{number:,} lines", None)
            write(_row(number, each, is_linked=bool(linker)) for each in found)


def _corpus(
    model: "Model", lines: Sequence[str], vocabulary: Path | None, options: Options
) -> "Corpus | None":
    from bootstrapping.names.marking import text_to_learn_from

    own = text_to_learn_from(lines, model)
    given = read_corpus_of(vocabulary, model.script, options, "vocabulary") if vocabulary else None
    return given + own if given and own else given or own


def _row(line: int, name: "MarkedName", *, is_linked: bool) -> str:
    cells = [line, name.start + 1, " ".join(name.text.split()), name.base, name.type, name.spelling]
    cells.append(f"{name.confidence:.4f}")
    if is_linked:
        title, score = name.titles[0] if name.titles else ("", 0.0)
        cells += [title, f"{score:.4f}"]
    return "\t".join(map(str, cells)) + "\n"
