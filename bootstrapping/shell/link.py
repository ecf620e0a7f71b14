from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import bootstrapping
from bootstrapping.shell.answering import NameFile, answer_each
from bootstrapping.shell.choosing import Columns, Encodings, Headers, Options, Separators, Sheets
from bootstrapping.shell.console import ModelFile
from bootstrapping.shell.inputs import read_input


def link(
    model: ModelFile,
    titles: Annotated[Path, typer.Argument(metavar="TITLES", help="One English title a line.")],
    file: NameFile = None,
    top: Annotated[int, typer.Option(min=1, metavar="K", help="Titles for each mention.")] = 20,
    column: Columns = None,
    sheet: Sheets = None,
    header: Headers = None,
    separator: Separators = None,
    encoding: Encodings = None,
) -> None:
    """Print mention⇥rank⇥title⇥score for each mention."""
    from bootstrapping.linking import Linker, TitleIndex
    from bootstrapping.names import Marker

    loaded = bootstrapping.Model.load(model)
    options = Options(column, sheet, header, separator, encoding, ["titles"])
    with options.about("titles") as choices:
        linker = Linker(loaded, TitleIndex.from_file(*read_input(titles), choices))
    answer_each(
        file,
        loaded.script,
        partial(Marker(loaded).link, link=partial(linker.link_all, top=top)),
        lacking="no title fits",
        options=options,
    )
