from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

import bootstrapping
from bootstrapping.runtime.atomic_write import replacing
from bootstrapping.shell.choosing import Columns, Encodings, Headers, Options, Separators, Sheets
from bootstrapping.shell.console import ModelFile, progress_bar, tell
from bootstrapping.shell.inputs import read_input
from bootstrapping.shell.outputs import check_outputs


def fill(
    model: ModelFile,
    table: Annotated[Path, typer.Argument(metavar="TABLE", help="CSV, TSV, xlsx or a list.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .csv, .tsv or .xlsx to write.")],
    more: Annotated[
        list[str] | None,
        typer.Argument(metavar="COLUMN", help="More columns, as in --column first last."),
    ] = None,
    column: Columns = None,
    sheet: Sheets = None,
    header: Headers = None,
    separator: Separators = None,
    encoding: Encodings = None,
) -> None:
    """Write a table again, with a spelling, a confidence and a source after each column of names.

    A column of spellings that is partly filled in is learnt from, and left as it is.
    """
    from bootstrapping.files.contents import SHEET
    from bootstrapping.sheets import Source, fill_sheet, read_sheet, write_sheet
    from bootstrapping.sheets.writing import ending_of

    check_outputs([out], [model, table])
    ending_of(str(out))
    loaded = bootstrapping.Model.load(model)
    options = Options([*(column or []), *(more or [])], sheet, header, separator, encoding)
    with progress_bar() as show:
        show("Reading", None)
        with options.about(roles=SHEET.roles) as choices:
            script, target = loaded.script, loaded.target_script
            read = read_sheet(*read_input(table), script=script, target=target, choices=choices)
        filling = fill_sheet(loaded, read, progress=show)
        show("Writing", None)
        data = write_sheet(read, filling, out.name)
    with replacing(out) as file:
        file.write(data)
    for note in read.notes():
        tell(f"{table}: {note}")
    for index, spellings in filling.items():
        sources = Counter(spelling.source for spelling in spellings)
        counts = ", ".join(f"{sources[each]:,} {each}" for each in Source if sources[each])
        tell(f"{out}: column {read.layout.columns[index]}: {counts or 'no names'}.")
