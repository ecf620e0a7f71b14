"""A workbook in two halves: its cells, which are streamed, and the rest, which openpyxl reads.

openpyxl makes several objects for each cell, and takes five times as long over them.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from defusedxml import ElementTree as defused
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

ROW, CELL, VALUE, FORMULA, INLINE, TEXT, RUN, _SHARED = (
    f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "c", "v", "f", "is", "t", "r", "si")
)
_opening = re.compile(rb"<((?:\w+:)?sheetData)\s*>")
_column_number = cache(column_index_from_string)


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        """No cell is left to need them."""


class Package:
    def __init__(self, data: bytes, *, read_only: bool) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        has_macros = not read_only and "xl/vbaProject.bin" in self._archive.namelist()
        with zipfile.ZipFile(hollow := io.BytesIO(), "w") as archive:
            for member in self._archive.namelist():
                archive.writestr(member, _without_cells(self._archive.read(member)))
        reader: Any = _Reader(hollow, read_only=read_only, keep_vba=has_macros)
        reader.read()
        self.book = reader.wb  # with no cells but those that have a comment or a link
        self._paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        self._strings = reader.package.find(SHARED_STRINGS)

    def shared_strings(self) -> Iterator[Element]:
        return self._elements(self._strings.PartName[1:], _SHARED) if self._strings else iter(())

    def rows(self, title: str) -> Iterator[tuple[int, Element]]:
        """With their numbers. Each is emptied when the next is read."""
        number = 0
        for row in self._elements(self._paths[title], ROW):
            number = int(float(row.get("r", number + 1)))
            yield number, row

    def _elements(self, path: str, tag: str) -> Iterator[Element]:
        # Entities are declared before the first element, so the slow parser need go no further.
        next(defused.iterparse(self._archive.open(path), ("start",)))
        for _, element in iterparse(self._archive.open(path)):
            if element.tag == tag:
                yield element
                element.clear()


def cells_of(row: Element) -> Iterator[tuple[int, Element]]:
    """With the numbers of their columns, from 1."""
    column = 0
    for cell in row.findall(CELL):
        place = cell.get("r")
        column = _column_number(place.rstrip("0123456789")) if place else column + 1
        yield column, cell


def text_of(string: Element) -> str:
    """Without its styles, and without the readings that Japanese Excel stores beside it."""
    runs = (run.findtext(TEXT, "") for run in string.findall(RUN))
    return string.findtext(TEXT) or "".join(runs)


def _without_cells(part: bytes) -> bytes:
    if found := _opening.search(part):
        return part[: found.end()] + part[part.rindex(b"</" + found[1]) :]
    return part
