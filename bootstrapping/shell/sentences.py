import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import bootstrapping
from bootstrapping.runtime.parallel import batched
from bootstrapping.shell.choosing import Columns, Encodings, Headers, Options, Separators, Sheets
from bootstrapping.shell.console import progress_bar, write
from bootstrapping.shell.inputs import TextFile, blaming
from bootstrapping.shell.texts import GlossaryFile, read_glossary_of, text_lines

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
    glossary: GlossaryFile = None,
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
    from bootstrapping.sentences import load_recogniser, render
    from bootstrapping.sentences.spelling import require_reverse

    loaded = bootstrapping.Model.load(model)
    with blaming(model):
        require_reverse(loaded)
    options = Options(column, sheet, header, separator, encoding, ["glossary"])
    terms = read_glossary_of(glossary, loaded.target_script, options)
    with text_lines(file, loaded.script, options) as (lines, _):
        with progress_bar() as show:
            show("Loading the recogniser", None)
            finder = load_recogniser(recogniser)
        for batch in batched(lines, _LINES_AT_ONCE):
            renderings = render(batch, loaded, finder, terms, top)
            write((each.rewritten if plain else _as_json(each)) + "\n" for each in renderings)


def _as_json(rendering: "Rendering") -> str:
    names = list(map(asdict, rendering.names))
    for name in names:
        for spelling in filter(None, [*name["spellings"], name["other_reading"]]):
            spelling["confidence"] = round(spelling["confidence"], 4)
    fields = {"text": rendering.text, "rewritten": rendering.rewritten, "names": names}
    return json.dumps(fields, ensure_ascii=False)
