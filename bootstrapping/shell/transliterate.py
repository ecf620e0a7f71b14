from typing import Annotated

import typer

import bootstrapping
from bootstrapping.shell.answering import NameFile, answer_each
from bootstrapping.shell.choosing import Columns, Encodings, Headers, Options, Separators, Sheets
from bootstrapping.shell.console import ModelFile


def transliterate(
    model: ModelFile,
    file: NameFile = None,
    top: Annotated[int, typer.Option(min=1, metavar="K", help="Spellings for each name.")] = 1,
    variants: Annotated[
        bool, typer.Option("--variants", help="Add a column of Chinese spellings that sound alike.")
    ] = False,
    column: Columns = None,
    sheet: Sheets = None,
    header: Headers = None,
    separator: Separators = None,
    encoding: Encodings = None,
) -> None:
    """Print name⇥rank⇥spelling⇥confidence for each name."""
    loaded = bootstrapping.Model.load(model)
    answer_each(
        file,
        loaded.script,
        lambda names: loaded.transliterate_all(names, top),
        lacking="no spelling fits",
        notes=(lambda text: " ".join(loaded.homophones(text))) if variants else None,
        options=Options(column, sheet, header, separator, encoding),
    )
