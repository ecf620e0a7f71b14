"""Rows of cells: what every kind of file becomes before anything is taken from it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeVar

from bootstrapping.errors import InputError

T = TypeVar("T")

# A wider row is refused: cut into cells, it would take many times its size.
MAX_COLUMNS = 1000
OPENING_ROWS = 20  # a title and a header are among these
_SPREAD = 300

# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
_formula = re.compile(r"'*[=+\-@]")
_not_in_xml = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Row(NamedTuple):
    number: int
    cells: list[str]
    fault: str = ""  # why it could not be read; its only cell is then its text

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Record(NamedTuple):
    """One row, with its fields by name. With a fault, it could not be read."""

    row: int
    fields: dict[str, str]
    fault: str = ""
    shown: list[str] | None = None  # what a report quotes of it, if not its fields


class Table(ABC):
    name: str
    sheet = ""
    sheets: Sequence[str] = ()  # all of its workbook
    keys: Sequence[str] = ()  # the headings, in a format that has no header row

    @abstractmethod
    def rows(self) -> Iterator[Row]:
        """Those that are not blank, from the start each time."""

    def lines(self) -> Iterator[str]:
        """The same as text, with the blank rows."""
        last = 0
        for number, cells, _ in self.rows():
            yield from [""] * (number - last - 1)
            yield "\t".join(" ".join(cell.split()) for cell in cells)
            last = number

    @cached_property
    def opening(self) -> list[list[str]]:
        """The cells of some first rows, which can be had of any text, however long its lines."""
        return [row.cells for row in islice(self.rows(), _SPREAD)]

    @cached_property
    def sample(self) -> list[Row]:
        return spread(self.rows())

    @property
    def place(self) -> str:
        """As a message names it."""
        return f'{self.name}, sheet "{self.sheet}"' if self.sheets[1:] else self.name

    def notes(self) -> list[str]:
        unread = ", ".join(f'"{title}"' for title in self.sheets if title != self.sheet)
        return [f'Only the sheet "{self.sheet}" was read, not {unread}.'] if unread else []


class RecordTable(Table):
    """JSON objects or XML elements, with a column for each key in any letter case."""

    def __init__(self, name: str, records: Callable[[], Iterable[Record]]) -> None:
        self.name, self._records = name, records
        self._columns: dict[str, int] = {}
        self.keys = self._keys = list[str]()
        self.sample = spread(self.rows())  # which meets every key

    def rows(self) -> Iterator[Row]:
        for number, fields, fault, shown in self._records():
            yield Row(number, shown or [], fault) if fault else Row(number, self._cells(fields))

    def _cells(self, fields: Mapping[str, str]) -> list[str]:
        placed = {self._column(key): text for key, text in fields.items()}
        return [placed.get(column, "") for column in range(max(placed, default=0) + 1)]

    def _column(self, key: str) -> int:
        column = self._columns.setdefault(key.strip().lower(), len(self._keys))
        if column == MAX_COLUMNS:
            raise InputError(f"{self.name} has more than {MAX_COLUMNS:,} different keys.")
        if column == len(self._keys):
            self._keys.append(key)
        return column


def spread(items: Iterable[T]) -> list[T]:
    """The first items, then some from all over: a sorted list starts with its oddest rows."""
    iterator = iter(items)
    first, others, step = list(islice(iterator, OPENING_ROWS)), [], 1
    while picked := list(islice(iterator, step - 1, step)):
        others += picked
        if len(others) == 2 * _SPREAD:
            others, step = others[1::2], 2 * step
    return first + others


def too_large(name: str, row: int, limit: str = f"{MAX_COLUMNS:,} columns") -> InputError:
    return InputError(
        f"{name}, row {row}: more than {limit}. Delete the columns that are not needed."
    )


def write_row(cells: Iterable[str]) -> str:
    """One TSV line that a spreadsheet shows as text and that is read back as it was."""
    return "\t".join(quote(guard(" ".join(cell.split())), "\t") for cell in cells) + "\n"


def guard(cell: str) -> str:
    return f"'{cell}" if _formula.match(cell) else cell


def quote(cell: str, separator: str) -> str:
    needs_quotes = '"' in cell or separator in cell or "\n" in cell or "\r" in cell
    return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _formula.match(cell) else cell


def xml_safe(text: str) -> str:
    """Without the characters that XML, and so a workbook, cannot hold."""
    return _not_in_xml.sub("", text)
