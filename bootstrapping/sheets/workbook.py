"""Columns inserted into a workbook. Import this only when needed: openpyxl is slow to load."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from functools import cache
from math import prod
from typing import Any

import openpyxl
from openpyxl.cell import Cell
from openpyxl.cell.cell import TYPE_STRING
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from bootstrapping.errors import InputError
from bootstrapping.files.table import Table, xml_safe
from bootstrapping.files.workbook import TEXT_FORMAT, SheetTable, refusing_damage
from bootstrapping.sheets.insertion import WIDTH, Insertion

# Of all its sheets, once it is filled. openpyxl holds them all, at some 500 bytes each.
MAX_CELLS = 2_000_000

_FORMATS = (TEXT_FORMAT, "0.00", TEXT_FORMAT)
_WIDTHS = (28, 12, 16)
# openpyxl makes a cell for each place in these ranges.
_expanded = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink) [^>]*?ref=[\"']([A-Z]+\d+:[A-Z]+\d+)")
_cell_tag = re.compile(rb"<(?:\w+:)?c[ />]")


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
    has_macros = "xl/vbaProject.bin" in zipfile.ZipFile(io.BytesIO(table.data)).namelist()
    with refusing_damage(table.name):
        book = openpyxl.load_workbook(io.BytesIO(table.data), rich_text=True, keep_vba=has_macros)
        sheet = book[table.sheet]
        # A heading that is merged over several columns shows that its names are too.
        ends = {r.min_col: r.max_col for r in sheet.merged_cells if r.min_row == header_row}
        after = {index: ends.get(index + 1, index + 1) for index in additions}
        insertion = Insertion(sheet, list(after.values()))
        insertion.make_room()
        for index, rows in additions.items():
            _write(sheet, insertion.column(index + 1), insertion.column(after[index]) + 1, rows)
        insertion.name_table_columns()
        book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _write(sheet: Any, names: int, first: int, rows: Mapping[int, Sequence[Any]]) -> None:
    """Each cell looks like the name before it."""

    @cache
    def style(like: Any, number_format: str) -> Any:
        cell: Any = Cell(sheet, 1, 1, style_array=like)
        cell.number_format = number_format
        return cell._style

    for offset, width in enumerate(_WIDTHS):
        sheet.column_dimensions[get_column_letter(first + offset)].width = width
    for number, values in rows.items():
        like = sheet.cell(number, names)._style
        for offset, (value, number_format) in enumerate(zip(values, _FORMATS, strict=True)):
            cell = sheet.cell(number, first + offset)
            cell._style = style(like, number_format)
            if isinstance(value, float):
                cell.value = round(value, 4)
            elif value:
                cell.value, cell.data_type = xml_safe(str(value)), TYPE_STRING  # never a formula
