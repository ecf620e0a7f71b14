"""A table to fill in: its columns of names, and the spellings that people have put there."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Self

from bootstrapping.files.cells import has_no_value, written_in
from bootstrapping.files.choices import NO_CHOICES, Choices
from bootstrapping.files.contents import SHEET
from bootstrapping.files.delimited import TextTable
from bootstrapping.files.layout import Layout, layout_of
from bootstrapping.files.opening import open_tables
from bootstrapping.files.pairs import holds_alternatives
from bootstrapping.files.reading import is_damaged
from bootstrapping.files.table import Row, Table
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.likeness import romanised, sounds_alike
from bootstrapping.text.scripts import LATIN

_EXAMPLES_OF_A_COLUMN = 40
_NAMES_OF_A_PLACEHOLDER = 3
_PLACEHOLDERS = frozenset({"tbd", "tbc", "todo", "unknown", "none", "x", "xx", "xxx"})


@dataclass(frozen=True)
class NameColumn:
    """Both lists have one text for each row of the sheet, which is empty where there is none."""

    index: int  # from 0
    heading: str
    names: list[str]
    given: list[str]  # the spellings that were filled in already


@dataclass(frozen=True)
class Sheet:
    layout: Layout
    rows: list[int]  # their numbers in the file; none is blank, a title or the header
    columns: list[NameColumn]

    @classmethod
    def of(cls, layout: Layout) -> Self:
        table, indexes = layout.require().table, sorted(layout.roles["name"])
        if not isinstance(table, TextTable):
            from bootstrapping.sheets.workbook import require_room

            require_room(table, len(indexes))
        numbers: list[int] = []
        texts: dict[int, list[str]] = {index: [] for index in (*indexes, *layout.begun.values())}
        for row in table.rows():
            if not layout.is_heading(row):
                numbers.append(row.number)
                for index, cells in texts.items():
                    text = row.cell(index).strip()
                    cells.append("" if has_no_value(text) else text)
        columns = []
        for index in indexes:
            begun = texts[layout.begun[index]] if index in layout.begun else [""] * len(numbers)
            given = _spellings(texts[index], begun, layout.contents.target or LATIN)
            columns.append(NameColumn(index, layout.columns[index].heading, texts[index], given))
        return cls(layout, numbers, columns)

    def names(self) -> Counter[str]:
        """Each different name, with the number of cells that hold it."""
        return Counter(name for column in self.columns for name in column.names if name)

    def given(self) -> list[tuple[str, str]]:
        """The different (name, spelling) that it came with, the commonest first."""
        pairs = (pair for c in self.columns for pair in zip(c.names, c.given, strict=True))
        return [pair for pair, _ in Counter(filter(all, pairs)).most_common()]

    def notes(self) -> list[str]:
        """What a user should know about how it was read, and will be written."""
        layout, notes = self.layout, self.layout.table.notes()
        for column in self.columns:
            if column.index in layout.begun:
                begun = layout.columns[layout.begun[column.index]]
                count = sum(map(bool, column.given))
                notes.append(f"Spellings learnt from column {begun}: {count:,}.")
        if not isinstance(layout.table, TextTable):
            from bootstrapping.sheets.workbook import lost_parts

            notes += [f"Its {parts} may not be kept." for parts in lost_parts(layout.table)]
        return notes


def read_sheet(
    data: bytes, name: str, *, script: str, target: str = LATIN, choices: Choices = NO_CHOICES
) -> Sheet:
    """From CSV, TSV, a list or a workbook whose names are in `script`, to be spelt in `target`."""
    return Sheet.of(lay_out_sheet(data, name, script=script, target=target, choices=choices))


def lay_out_sheet(
    data: bytes, name: str, *, script: str, target: str = LATIN, choices: Choices = NO_CHOICES
) -> Layout:
    """The first half of `read_sheet`, to show. Doubt about the columns is the layout's problem."""
    contents = SHEET.written(script, target)
    tables = open_tables(data, name, contents, choices)
    for table in tables:
        table.sample = _with_sparse_columns(table)
    return layout_of(tables, contents, choices)


def _with_sparse_columns(table: Table) -> list[Row]:
    """A few spellings among thousands of rows would escape an even sample."""
    rows, seen = {row.number: row for row in table.sample}, Counter[int]()
    for row in table.rows():
        for index, cell in enumerate(row.cells):
            if cell and seen[index] < _EXAMPLES_OF_A_COLUMN and not cell.isspace():
                seen[index] += 1
                rows[row.number] = row
    return sorted(rows.values())


def _spellings(names: list[str], cells: list[str], target: str) -> list[str]:
    rows = list(zip(names, cells, strict=True))
    names_of = defaultdict[str, set[str]](set)
    for name, cell in filter(all, rows):
        names_of[cell].add(name)
    spellings = {cell for cell, some in names_of.items() if _is_spelling(cell, some, target)}
    return [cell if name and cell in spellings else "" for name, cell in rows]


def _is_spelling(cell: str, names: set[str], target: str) -> bool:
    """Not what people type where they are unsure: "Ali?", "TBD", or one note for many names."""
    if len(cell) > MAX_NAME_LENGTH or not written_in(cell, target):
        return False
    if "?" in cell or is_damaged(cell) or holds_alternatives(min(names), cell):
        return False
    if len(names) < _NAMES_OF_A_PLACEHOLDER and cell.lower() not in _PLACEHOLDERS:
        return True
    alike = sum(sounds_alike(name[:MAX_NAME_LENGTH], romanised(cell)) for name in names)
    return 2 * alike > len(names)
