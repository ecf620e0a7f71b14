"""A table's columns, as a sample of its rows shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from bootstrapping.files.cells import Kind, heading_role, kind_of, native_script, usual_kind
from bootstrapping.files.table import Row
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.scripts import LATIN

_LISTED = 12


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    cells: list[str]  # one for each row of the sample
    first_row: int  # the number of the first of those

    @cached_property
    def kinds(self) -> list[Kind]:
        return list(map(kind_of, self.cells))

    @cached_property
    def filled(self) -> list[str]:
        return [c for c, kind in zip(self.cells, self.kinds, strict=True) if kind is not Kind.EMPTY]

    @cached_property
    def kind(self) -> Kind:
        return usual_kind(self.kinds)

    @cached_property
    def script(self) -> str | None:
        if self.kind is Kind.NATIVE:
            return native_script(self.filled)
        return LATIN if self.kind is Kind.LATIN else None

    @cached_property
    def role(self) -> str | None:
        """What its heading says."""
        return heading_role(self.heading)

    @property
    def letter(self) -> str:
        """As a spreadsheet shows it."""
        letters, number = "", self.index + 1
        while number:
            number, last = divmod(number - 1, 26)
            letters = ascii_uppercase[last] + letters
        return letters

    def __str__(self) -> str:
        shown = " ".join((self.heading or next(iter(self.filled), "")).split())[:30]
        return f"{self.letter} ({shown}{'' if self.heading else '…'})" if shown else self.letter


def columns_of(rows: Sequence[Row], headings: Sequence[str]) -> list[Column]:
    header = Row(0, list(headings))
    width = max(map(_width, [header, *rows]))
    return [
        Column(
            index,
            header.cell(index).strip(),
            [row.cell(index).strip()[: MAX_NAME_LENGTH + 1] for row in rows],
            rows[0].number if rows else 0,
        )
        for index in range(width)
    ]


def listed(columns: Sequence[Column]) -> str:
    return ", ".join(map(str, columns[:_LISTED])) + (" and more" if columns[_LISTED:] else "")


def _width(row: Row) -> int:
    return max((index + 1 for index, cell in enumerate(row.cells) if cell.strip()), default=0)
