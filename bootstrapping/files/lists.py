"""The entries of a list: one word or name a row, with or without a count."""

import re
from collections.abc import Iterator
from itertools import pairwise
from operator import itemgetter
from typing import TypeVar

from bootstrapping.files.columns import (
    Kind,
    cell,
    column_kinds,
    columns_of,
    heading_role,
    opening_rows,
)
from bootstrapping.files.numbers import parse_number
from bootstrapping.files.reading import COMMENT, HEADING, TOO_LONG, Reading
from bootstrapping.files.table import Table
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

T = TypeVar("T")

_MAX_DIGITS = 15
_MAX_COUNT = 10**_MAX_DIGITS

_comma_between_cells = re.compile(r",(?! \D)")


def list_rows(lines: list[str]) -> Table:
    """A list in which many entries are like "King, Jr." still has one column."""
    table = Table(lines)
    if table.delimiter != "," or any(map(_comma_between_cells.search, table.sample_lines)):
        return table
    kinds = set(column_kinds(table.sample)) - {Kind.EMPTY}
    return Table(lines, delimiter="\t") if len(kinds) == 1 else table


class ListTable:
    """A table read as a list of the entries in its first column of the wanted kind."""

    def __init__(self, table: Table, wanted: Kind) -> None:
        self._table = table
        self._opening = opening_rows(table)
        self._kinds = column_kinds([c for c in table.sample if len(c) > 1] or table.sample)
        self.word_column = self._find_word_column(wanted)
        self.count_column = self._find_count_column()
        counts = [cell(cells, self.count_column) for cells in table.sample]
        # 1.234 is a thousand and more, unless its neighbours are plainly decimal.
        self._grouped = all((parse_number(text) or 0.0).is_integer() for text in counts)
        self._dotted = next((text for text in counts if text[-4:-3] == "."), None)

    def sample(self) -> list[str]:
        return [text for cells in self._table.sample if (text := cell(cells, self.word_column))]

    def notes(self) -> list[str]:
        notes = []
        if self._grouped and self._dotted:
            notes.append(f"Dots in counts such as {self._dotted} were read as thousands.")
        read = (self.word_column, self.count_column)
        filled = [column for column, kind in enumerate(self._kinds) if kind is not Kind.EMPTY]
        if unread := [str(column + 1) for column in filled if column not in read]:
            notes.append(f"Columns that were not read: {', '.join(unread)}.")
        return notes

    def entries(self, reading: Reading[T]) -> Iterator[tuple[int, str, float]]:
        """Row number, text and count. Rows without them go to the reading's skipped rows."""
        word_column, count_column = self.word_column, self.count_column
        last_heading, total = self._last_heading(), 0.0
        for number, cells in self._table.rows():
            text, written = cell(cells, word_column), cell(cells, count_column) or "1"
            whole = written.isdecimal() and len(written) < _MAX_DIGITS
            count = int(written) if whole else parse_number(written, grouped=self._grouped)
            if number <= last_heading:
                reading.skip(number, cells, HEADING)
            elif not text:
                reading.skip(number, cells, f"nothing in column {word_column + 1}")
            elif text[0] == "#":
                reading.skip(number, cells, COMMENT)
            elif len(text) > MAX_NAME_LENGTH:
                reading.skip(number, cells, TOO_LONG)
            elif count is None:
                reading.skip(number, cells, f'the count "{written[:20]}" is not a number')
            elif count == total and text.lower() == "total":
                reading.skip(number, cells, "the total of the rows above")
            else:
                total += count
                yield number, text, count

    def _find_word_column(self, wanted: Kind) -> int:
        columns = columns_of(wanted, self._kinds) or [
            column for column, kind in enumerate(self._kinds) if kind in (Kind.LATIN, Kind.NATIVE)
        ]
        headed = [c for c in columns if self._is_headed(c, ("english", "native", "name"))]
        return (headed or columns or [0])[0]

    def _find_count_column(self) -> int | None:
        columns = [c for c in columns_of(Kind.NUMBER, self._kinds) if c != self.word_column]
        headed = [column for column in columns if self._is_headed(column, ("count",))]
        counts = [column for column in columns if not self._is_numbering(column)]
        after = [column for column in counts if column > self.word_column]
        return next(iter(headed or after or counts), None)

    def _is_headed(self, column: int, roles: tuple[str, ...]) -> bool:
        return any(heading_role(cell(cells, column)) in roles for _, cells in self._opening[:4])

    def _is_numbering(self, column: int) -> bool:
        numbers = [parse_number(cell(cells, column)) for _, cells in self._opening]
        ranks = [number for number in numbers if number is not None]
        in_turn = all(second - first == 1 for first, second in pairwise(ranks))
        return column < self.word_column and len(ranks) > 1 and ranks[0] <= 1 and in_turn

    def _last_heading(self) -> int:
        """Counts show where the rows begin. Without them, only a known heading does."""
        first_counted = last_header = 0
        for index, (number, cells) in enumerate(self._opening):
            if self.count_column is None:
                heading = cell(cells, self.word_column)
                if index == 0 and (heading_role(heading) == "name" or _names_a_side(heading)):
                    return number
            elif parse_number(cell(cells, self.count_column)) is not None:
                first_counted = first_counted or number
            elif heading_role(cell(cells, self.count_column)) == "count":
                last_header = number
        if last_header:
            return last_header
        return first_counted - 1


def _names_a_side(heading: str) -> bool:
    """Only in full, as in "English names": alone, Roman and English are names themselves."""
    return " " in heading and heading_role(heading) in ("english", "native")


def commonest_first(counts: dict[str, float]) -> list[tuple[str, int]]:
    """Whole counts of at least 1. Relative frequencies are scaled up, so as to keep their order."""
    rarest = min(filter(None, counts.values()), default=1.0)
    scale = min(max(1.0, 1 / rarest), _MAX_COUNT)
    ranked = sorted(counts.items(), key=itemgetter(1), reverse=True)
    if ranked and ranked[0][1] * scale > _MAX_COUNT:
        scale = _MAX_COUNT / ranked[0][1]
    return [(word, round(count * scale) or 1) for word, count in ranked]
