import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import bootstrapping
from bootstrapping.runtime.parallel import batched
from bootstrapping.shell.choosing import Columns, Encodings, Headers, Options, Separators, Sheets
from bootstrapping.shell.console import items_of, progress_bar, write
from bootstrapping.shell.inputs import TextFile, blaming, read_input

if TYPE_CHECKING:
    from bootstrapping.sentences import Rendering

_LINES_AT_ONCE = 100


def sentences(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="Trained with --reverse.")],
    file: TextFile = None,
    recogniser: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FOLDER|TAGGER",
            envvar="ONOMA_RECOGNISER",
            help="A pretrained model, or a tagger from “onoma names train entities”. "
            "Without it, dslim/bert-base-NER, which is downloaded once (430 MB).",
        ),
    ] = None,
    glossary: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="native⇥english, for places and organisations."),
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="K", help="Spellings for each name.")] = 1,
    plain: Annotated[
        bool, typer.Option("--plain", help="Print only the text, with its names rewritten.")
    ] = False,
    column: Columns = None,
    sheet: Sheets = None,
    header: Headers = None,
    separator: Separators = None,
    encoding: Encodings = None,
) -> None:
    """Find the names in English text and spell them. Prints a JSON object for each line."""
    from bootstrapping.files.contents import PAIRS
    from bootstrapping.files.decoding import read_lines
    from bootstrapping.sentences import Glossary, load_recogniser, read_glossary, render
    from bootstrapping.sentences.spelling import require_reverse

    loaded = bootstrapping.Model.load(model)
    with blaming(model):
        require_reverse(loaded)
    terms = Glossary()
    options = Options(column, sheet, header, separator, encoding, ["glossary"])
    if glossary:
        with options.about("glossary", PAIRS.roles) as choices:
            script = loaded.target_script
            reading = read_glossary(*read_input(glossary), script=script, choices=choices)
        terms = Glossary(items_of(reading, glossary))
    with options.about() as choices:
        lines, _ = read_lines(*read_input(file), loaded.script, choices=choices)
    if not lines[-1]:
        lines.pop()
    with progress_bar() as show:
        show("Loading the recogniser", None)
        finder = load_recogniser(recogniser)
    for batch in batched(lines, _LINES_AT_ONCE):
        renderings = render(batch, loaded, finder, terms, top)
        write((each.rewritten if plain else _as_json(each)) + "\n" for each in renderings)


def _as_json(rendering: "Rendering") -> str:
    names = list(map(asdict, rendering.names))
    for spelling in (spelling for name in names for spelling in name["spellings"]):
        spelling["confidence"] = round(spelling["confidence"], 4)
    fields = {"text": rendering.text, "rewritten": rendering.rewritten, "names": names}
    return json.dumps(fields, ensure_ascii=False)
