"""Excel workbooks (.xlsx). Import this module only when it is needed: openpyxl is slow to load."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any, cast
from xml.parsers.expat import ExpatError

import openpyxl
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.cell.cell import TYPE_ERROR, TYPE_STRING
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from bootstrapping.errors import InputError
from bootstrapping.files.table import write_row, xml_safe
from bootstrapping.files.xml_guard import BLOCK, GuardedXml

MAX_UNPACKED_BYTES = 200_000_000
# As many labelled pairs as stay under that size, so that what is written can be read again.
MAX_WRITTEN_ROWS = 300_000

_EXCELS_ROWS = 2**20
_LEAST_ROW_SIZE = 50
_MAX_HELD_ELEMENTS = 1_000_000
_TEXT_FORMAT = "@"
_COLUMN_WIDTH = 24


def read_workbook(data: bytes, name: str) -> tuple[list[str], list[str]]:
    """The fullest visible sheet as TSV lines, numbered as its rows are, and notes."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive, name)
        sheets = _visible_sheets(data, name)
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part happens to raise
        raise InputError(f"{name} is a damaged or incomplete workbook or zip archive.") from None
    sizes = {title: sum(map(bool, lines)) for title, lines in sheets.items() if any(lines)}
    if not sizes:
        raise InputError(f"{name} is empty.")
    fullest = max(sizes, key=sizes.__getitem__)
    unread = ", ".join(f'"{title}"' for title in sizes if title != fullest)
    notes = [f'Only the sheet "{fullest}" was read, not {unread}.'] if unread else []
    return sheets[fullest], notes


def write_workbook(header: Sequence[str], rows: Sequence[Iterable[str | float | None]]) -> bytes:
    """Text stays text, also when it is edited: no name becomes a date, a number or a formula."""
    if len(rows) > MAX_WRITTEN_ROWS:
        raise InputError(f"A workbook holds at most {MAX_WRITTEN_ROWS:,} rows. Use TSV instead.")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Pairs")
    sheet.freeze_panes = "A2"
    for column in range(1, len(header) + 1):
        dimension = sheet.column_dimensions[get_column_letter(column)]
        dimension.width, dimension.number_format = _COLUMN_WIDTH, _TEXT_FORMAT

    def text_cell(text: str) -> Cell:
        cell = WriteOnlyCell(sheet, xml_safe(text))
        cell.data_type, cell.number_format = TYPE_STRING, _TEXT_FORMAT
        return cell

    headings = list(map(text_cell, header))
    for heading in headings:
        heading.font = Font(name="Calibri", size=11, bold=True)
    sheet.append(headings)
    for row in rows:
        sheet.append([(text_cell(v) if v else None) if isinstance(v, str) else v for v in row])
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


class _Parts(GuardedXml):
    """openpyxl holds a whole part in memory, except that it lets go of each row and text."""

    _held = 0
    _is_streamed = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self.depth == 1:
            self._held, self._is_streamed = 0, tag in ("worksheet", "sst")
        elif self._is_streamed and tag in ("row", "si"):
            self._held = 0
        self._held += 1
        if self._held > _MAX_HELD_ELEMENTS:
            raise InputError(f'{self.name} is too intricate to read. Save it as "CSV UTF-8".')


def _check_archive(archive: zipfile.ZipFile, name: str) -> None:
    members = archive.infolist()
    # Only with these methods does zipfile unpack no more of a member than it declares.
    methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    is_plain = all(member.compress_type in methods for member in members)
    if not is_plain or "xl/workbook.xml" not in archive.namelist():
        raise InputError(
            f"{name} is a zip archive or a document, not an .xlsx workbook. "
            'Unpack it, or save it as .xlsx or "CSV UTF-8".'
        )
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise _too_large(name)
    parts = _Parts(name)
    for member in members:
        # Pictures are no XML. Of a damaged part, openpyxl will get no further than this does.
        with archive.open(member) as part, suppress(ExpatError):
            parts.parse(iter(partial(part.read, BLOCK), b""))


def _visible_sheets(data: bytes, name: str) -> dict[str, list[str]]:
    sheets: dict[str, list[str]] = {}
    size = 0
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        with closing(book):
            for sheet in book.worksheets:
                if sheet.sheet_state != "visible":
                    continue
                lines = sheets[sheet.title] = []
                tabs = 0
                # The size that a sheet declares is often wrong.
                cast(Any, sheet).reset_dimensions()
                for row in sheet.iter_rows(max_row=_EXCELS_ROWS):
                    line = _line(row)
                    # A sheet stores no blank cells at the end of a row, yet the row is not cut off.
                    tabs = max(tabs, line.count("\t"))
                    lines.append(line and line + "\t" * (tabs - line.count("\t")))
                    # Any number of cells can repeat one stored text, and empty rows are not stored.
                    size += len(lines[-1]) + max(len(row), _LEAST_ROW_SIZE)
                    if size > MAX_UNPACKED_BYTES:
                        raise _too_large(name)
    return sheets


def _line(row: Sequence[Any]) -> str:
    filled = [column for column, cell in enumerate(row) if cell.value is not None]
    if not filled:
        return ""
    values = (
        None if cell.data_type == TYPE_ERROR else cell.value for cell in row[: filled[-1] + 1]
    )
    cells = list(map(_text, values))
    # A tab on every line, or a comma in a lone column would pass for the delimiter.
    return write_row(cells if len(cells) > 1 else [*cells, ""]).rstrip("\n")


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        text = str(int(value)) if value.is_integer() else repr(value)
        # In a text file, 1.234 could be a thousand and more.
        return text + "0" if text[-4:-3] == "." else text
    return str(value)


def _too_large(name: str) -> InputError:
    return InputError(
        f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB. "
        'Save it as "CSV UTF-8", or use a part of it.'
    )
