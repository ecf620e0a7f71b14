"""Columns inserted into a workbook. Import this only when needed: openpyxl is slow to load."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from copy import copy
from functools import cache
from math import prod
from typing import Any

from openpyxl.cell import Cell
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from bootstrapping.errors import InputError
from bootstrapping.files.table import Table
from bootstrapping.files.workbook import TEXT_FORMAT, SheetTable, refusing_damage
from bootstrapping.files.worksheets import Package
from bootstrapping.sheets.insertion import WIDTH, Insertion
from bootstrapping.sheets.worksheet_rows import Rows

# Of all its sheets, once it is filled.
MAX_CELLS = 2_000_000

_FORMATS = (TEXT_FORMAT, "0.00", TEXT_FORMAT)
_WIDTHS = (28, 12, 16)
# openpyxl makes a cell for each place in these ranges.
_expanded = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink) [^>]*?ref=[\"']([A-Z]+\d+:[A-Z]+\d+)")
_cell_tag = re.compile(rb"<(?:\w+:)?c[ />]")
_sheet_data = re.compile(rb"<sheetData ?/>|<sheetData>.*</sheetData>", re.DOTALL)
_dimension = re.compile(rb"<dimension [^>]*/>")


def require_room(table: Table, columns: int) -> None:
    assert isinstance(table, SheetTable)
    cells = WIDTH * columns * sum(1 for _ in table.rows())
    with refusing_damage(table.name), zipfile.ZipFile(io.BytesIO(table.data)) as archive:
        for part in (archive.read(n) for n in archive.namelist() if n.endswith(".xml")):
            ranges = (CellRange(found.decode()) for found in _expanded.findall(part))
            cells += sum(prod(each.size.values()) for each in ranges)
            cells += sum(1 for _ in _cell_tag.finditer(part))
    if cells > MAX_CELLS:
        raise InputError(
            f"{table.name}: once filled, the workbook would have more than {MAX_CELLS:,} cells. "
            'Save the sheet as "CSV UTF-8", and fill that.'
        )


def lost_parts(table: Table) -> list[str]:
    """What the workbook has and openpyxl cannot be relied on to keep."""
    assert isinstance(table, SheetTable)
    members = "\n".join(zipfile.ZipFile(io.BytesIO(table.data)).namelist())
    folders = {"xl/media/": "pictures", "xl/slicers/": "slicers", "xl/ctrlProps/": "controls"}
    return [what for folder, what in folders.items() if folder in members]


def write_into_workbook(
    table: Table, header_row: int, additions: Mapping[int, Mapping[int, Sequence[Any]]]
) -> bytes:
    assert isinstance(table, SheetTable)
    with refusing_damage(table.name):
        package = Package(table.data, read_only=False)
        book = package.book
        sheet = book[table.sheet]
        # A heading that is merged over several columns shows that its names are too.
        ends = {r.min_col: r.max_col for r in sheet.merged_cells if r.min_row == header_row}
        after = {index: ends.get(index + 1, index + 1) for index in additions}
        insertion = Insertion(sheet, list(after.values()))
        insertion.make_room()
        firsts = {index: insertion.column(last) + 1 for index, last in after.items()}
        for first in firsts.values():
            for column, width in enumerate(_WIDTHS, first):
                sheet.column_dimensions[get_column_letter(column)].width = width

        def added(row: int) -> dict[int, tuple[Any, str, int]]:
            """Each cell looks like the name before it."""
            return {
                firsts[index] + offset: (value, _FORMATS[offset], index + 1)
                for index, rows in additions.items()
                for offset, value in enumerate(rows.get(row, ()))
            }

        headings = insertion.name_table_columns(lambda row, at: added(row).get(at, [""])[0])

        def new_cells(row: int) -> dict[int, tuple[Any, str, int]]:
            named = {at: (text, TEXT_FORMAT, 0) for at, text in headings.get(row, {}).items()}
            return added(row) | named

        @cache
        def style(like: int, number_format: str) -> int:
            cell = Cell(sheet, 1, 1, style_array=copy(book._cell_styles[like]))
            cell.number_format = number_format
            return cell.style_id

        rows = Rows(package, insertion, style)
        # Before the book is saved, since they add to its styles.
        cells = {s: list(rows.of(s, new_cells if s is sheet else None)) for s in book.worksheets}
        book.save(hollow := io.BytesIO())
        return _with_cells(hollow, {each.path[1:]: some for each, some in cells.items()})


def _with_cells(hollow: io.BytesIO, rows: Mapping[str, list[bytes]]) -> bytes:
    source, buffer = zipfile.ZipFile(hollow), io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name in source.namelist():
            part = source.read(name)
            if name in rows:
                head, tail = _sheet_data.split(_dimension.sub(b"", part, 1), 1)
                part = b"".join([head, b"<sheetData>", *rows[name], b"</sheetData>", tail])
            archive.writestr(name, part)
    return buffer.getvalue()
