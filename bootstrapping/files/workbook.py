"""Excel workbooks (.xlsx). Import this module only when it is needed: openpyxl is slow to load."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from functools import cache, partial
from xml.etree.ElementTree import Element

import openpyxl
from defusedxml import DefusedXmlException
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.cell.cell import TYPE_STRING
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import from_excel, from_ISO8601
from openpyxl.utils.escape import unescape

from bootstrapping.errors import InputError
from bootstrapping.files.choices import UnclearError
from bootstrapping.files.table import MAX_COLUMNS, Row, Table, too_large, xml_safe
from bootstrapping.files.worksheets import INLINE, VALUE, Package, cells_of, text_of

MAX_UNPACKED_BYTES = 200_000_000
# As many labelled pairs as stay under that size, so that what is written can be read again.
MAX_WRITTEN_ROWS = 300_000
TEXT_FORMAT = "@"

_LEAST_ROW_SIZE = 50
# The most pairs that a workbook may hold come to 9 million elements.
_MAX_ELEMENTS, _MAX_HELD_ELEMENTS = 12_000_000, 1_000_000
_BLOCK = 1 << 16
_COLUMN_WIDTH = 24
_WORKBOOK = "xl/workbook.xml"

_strict_namespace = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


class SheetTable(Table):
    def __init__(self, name: str, data: bytes, sheet: str, rows: list[Row]) -> None:
        self.name, self.sheet, self._rows = name, sheet, rows
        self.data = data  # the whole workbook, in the form that openpyxl reads

    def rows(self) -> Iterator[Row]:
        return iter(self._rows)


def read_workbook(
    data: bytes, name: str, wanted: str | None = None, *, is_exact: bool = False
) -> list[Table]:
    """The wanted sheet, or else each visible one that is not empty."""
    tables: list[Table] = []
    with refusing_damage(name):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive, name)
            if _strict_namespace.search(archive.read(_WORKBOOK)):
                data = _transitional(archive)
        package = Package(data, read_only=True)
        sheets = package.book.worksheets
        visible = [s.title for s in sheets if s.sheet_state == "visible"]
        titles = [_title(wanted, [s.title for s in sheets], name)] if wanted else visible
        reader = _RowReader(package, name, is_exact)
        for title in titles:
            if rows := list(reader.rows(title)):
                tables.append(SheetTable(name, data, title, rows))
    if not tables:
        raise InputError(f'{name}, sheet "{wanted}" is empty.' if wanted else f"{name} is empty.")
    for table in tables:
        table.sheets = (
            list(dict.fromkeys(visible + titles)) if wanted else [t.sheet for t in tables]
        )
    return tables


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part happens to raise
        if any(isinstance(each, DefusedXmlException) for each in (error, error.__cause__)):
            raise InputError(f"{name} declares entities in a DOCTYPE. Save it again.") from None
        raise InputError(f"{name} is a damaged or incomplete workbook or zip archive.") from None


def write_workbook(
    header: Sequence[str], rows: Sequence[Iterable[str | float | None]], title: str = "Pairs"
) -> bytes:
    """Text stays text, also when it is edited: no name becomes a date, a number or a formula."""
    if len(rows) > MAX_WRITTEN_ROWS:
        raise InputError(f"A workbook holds at most {MAX_WRITTEN_ROWS:,} rows. Use TSV instead.")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2" if header else None
    for column in range(1, len(header) + 1):
        dimension = sheet.column_dimensions[get_column_letter(column)]
        dimension.width, dimension.number_format = _COLUMN_WIDTH, TEXT_FORMAT

    def text_cell(text: str) -> Cell:
        cell = WriteOnlyCell(sheet, xml_safe(text))
        cell.data_type, cell.number_format = TYPE_STRING, TEXT_FORMAT
        return cell

    headings = list(map(text_cell, header))
    for heading in headings:
        heading.font = Font(name="Calibri", size=11, bold=True)
    if headings:
        sheet.append(headings)
    for row in rows:
        sheet.append([(text_cell(v) if v else None) if isinstance(v, str) else v for v in row])
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _title(wanted: str, titles: list[str], name: str) -> str:
    for title in titles:
        if title.strip().casefold() == wanted.strip().casefold():
            return title
    if wanted.isdecimal() and 0 < int(wanted) <= len(titles):
        return titles[int(wanted) - 1]
    listed = ", ".join(f'"{title}"' for title in titles)
    raise UnclearError(f'{name} has no sheet "{wanted}", only {listed}.', "sheet", titles[0])


def _check_archive(archive: zipfile.ZipFile, name: str) -> None:
    """Entities are refused as each part is parsed, which leaves only the size to be limited."""
    members = archive.infolist()
    # Only with these methods does zipfile unpack no more of a member than it declares.
    methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    is_plain = all(member.compress_type in methods for member in members)
    if not is_plain or _WORKBOOK not in archive.namelist():
        raise InputError(
            f"{name} is a zip archive or a document, not an .xlsx workbook. "
            'Unpack it, or save it as .xlsx or "CSV UTF-8".'
        )
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise _unpacks_too_far(name)
    elements = 0
    for member in members:
        # openpyxl holds a whole part in memory, except that it lets go of each row and text.
        is_streamed = member.filename.startswith(("xl/worksheets/", "xl/sharedStrings"))
        held = 0
        with archive.open(member) as part:
            for block in iter(partial(part.read, _BLOCK), b""):
                count = block.count(b"<") - block.count(b"</")
                lets_go = is_streamed and (b"row>" in block or b"si>" in block or b"<row" in block)
                elements, held = elements + count, count + (0 if lets_go else held)
                if held > _MAX_HELD_ELEMENTS or elements > _MAX_ELEMENTS:
                    raise InputError(f'{name} is too intricate to read. Save it as "CSV UTF-8".')


def _transitional(strict: zipfile.ZipFile) -> bytes:
    """Strict Open XML has the usual elements under other namespaces, where openpyxl sees none."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as usual:
        for member in strict.namelist():
            namespace = rb"http://schemas.openxmlformats.org/\1/2006/"
            usual.writestr(member, _strict_namespace.sub(namespace, strict.read(member)))
    return buffer.getvalue()


class _RowReader:
    def __init__(self, package: Package, name: str, is_exact: bool) -> None:
        self._package, self._name, self._is_exact, self._size = package, name, is_exact, 0
        self._strings = list(map(text_of, package.shared_strings()))
        self._number_format = cache(self._find_number_format)

    def rows(self, title: str) -> Iterator[Row]:
        for number, row in self._package.rows(title):
            texts = {column: text for column, cell in cells_of(row) if (text := self._text(cell))}
            if (width := max(texts, default=0)) > MAX_COLUMNS:
                raise too_large(self._name, number)
            cells = [texts.get(column, "") for column in range(1, width + 1)]
            # Any number of cells can repeat one stored text, and empty rows are not stored.
            self._size += sum(map(len, cells)) + width
            if self._size + _LEAST_ROW_SIZE * number > MAX_UNPACKED_BYTES:
                raise _unpacks_too_far(self._name)
            if any(map(str.strip, cells)):
                yield Row(number, cells)

    def _text(self, cell: Element) -> str:
        kind, text = cell.get("t", "n"), cell.findtext(VALUE, "")
        if (inline := cell.find(INLINE)) is not None:
            text = text_of(inline)
        elif not text:
            return ""
        elif kind == "n":
            return self._number(text, int(cell.get("s") or 0))
        elif kind == "s":
            text = self._strings[int(text)]
        elif kind == "b":
            return str(bool(int(text)))
        elif kind == "d":
            return _date(from_ISO8601(text))
        # Excel writes a carriage return as _x000D_.
        text = xml_safe(unescape(text)) if "_x" in text else text
        return text if self._is_exact else text.strip()

    def _number(self, text: str, style: int) -> str:
        book, value = self._package.book, float(text)
        if style in book._date_formats:
            try:
                return _date(from_excel(value, book.epoch, style in book._timedelta_formats))
            except (OverflowError, ValueError):
                return "#VALUE!"
        if not value.is_integer():
            # As a count in a text file, 1.234 could be a thousand and more.
            return f"{value}0" if str(value)[-4:-3] == "." and not self._is_exact else str(value)
        zeros = self._number_format(style)  # 00000 shows 42 as 00042
        whole = int(text if text.isdecimal() else value)
        return str(whole).zfill(0 if zeros.strip("0") else len(zeros))

    def _find_number_format(self, style: int) -> str:
        sheet = self._package.book.worksheets[0]
        return str(ReadOnlyCell(sheet, 1, 1, None, style_id=style).number_format)


def _date(moment: object) -> str:
    is_a_day = isinstance(moment, datetime) and moment.time() == time()
    return str(moment).partition(" ")[0] if is_a_day else str(moment)


def _unpacks_too_far(name: str) -> InputError:
    return InputError(
        f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB. "
        'Save it as "CSV UTF-8", or use a part of it.'
    )
