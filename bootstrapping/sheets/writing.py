"""The table again, with three more cells after each column of names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import PurePath
from typing import TypeVar

from bootstrapping.errors import InputError
from bootstrapping.files.decoding import BYTE_ORDER_MARK
from bootstrapping.files.delimited import ONE_COLUMN, TextTable
from bootstrapping.files.numbers import parse_number
from bootstrapping.files.table import guard, quote
from bootstrapping.sheets.sheet import Sheet
from bootstrapping.sheets.spelling import BLANK, Filling, Spelling

T = TypeVar("T")
Value = str | float | None
# By the index of a column of names and the number of a row, the cells that go after it.
Additions = Mapping[int, Mapping[int, Sequence[Value]]]

_WORKBOOKS = (".xlsx", ".xlsm")
_NOT_WRITTEN = (".xls", ".ods", ".gz", ".zip", ".json", ".jsonl", ".xml", ".pdf")


def write_sheet(sheet: Sheet, filling: Filling, name: str = "") -> bytes:
    """In the form that it came in, unless the name ends in another: .csv, .tsv or .xlsx."""
    table, ending = sheet.layout.table, ending_of(name)
    additions = _additions(sheet, filling)
    if ending in _WORKBOOKS and isinstance(table, TextTable):
        rows = _values(sheet, additions)
        return write_table(
            [*map(str, next(rows) if sheet.layout.header_row == 1 else [])], rows, name
        )
    if isinstance(table, TextTable):
        text = "".join(_lines(table, additions, _separator(table, ending)))
        # An older encoding may lack the letters of a spelling. Excel knows UTF-8 by its mark.
        if not table.encoding.startswith("utf"):
            return text.encode("utf-8-sig")
        return (BYTE_ORDER_MARK * table.is_marked + text).encode(table.encoding)
    if ending in (".csv", ".tsv", ".txt"):
        return write_table([], _values(sheet, additions), name)
    from bootstrapping.sheets.workbook import write_into_workbook

    return write_into_workbook(table, sheet.layout.header_row, additions)


def write_table(header: Sequence[str], rows: Iterable[Sequence[Value]], name: str) -> bytes:
    """A new file, in the format of the name's ending, or else as TSV. Text stays text."""
    if (ending := ending_of(name)) in _WORKBOOKS:
        from bootstrapping.files.workbook import write_workbook

        return write_workbook(header, list(rows), "Names")
    separator = "," if ending == ".csv" else "\t"
    lines = (
        separator.join(_piece(value, separator) for value in row) + "\r\n"
        for row in chain([header] if header else [], rows)
    )
    return "".join(lines).encode("utf-8-sig")


def ending_of(name: str) -> str:
    """Raises InputError if the name promises a format that is not written."""
    ending = PurePath(name).suffix.lower()
    if ending in _NOT_WRITTEN:
        raise InputError(f"{name}: a table is written as .csv, .tsv or .xlsx.")
    return ending


def _additions(sheet: Sheet, filling: Filling) -> Additions:
    additions: dict[int, dict[int, Sequence[Value]]] = {}
    taken = {column.heading.casefold() for column in sheet.layout.columns}
    for column in reversed(sheet.columns):  # so that no insertion moves the place of the next
        cells = additions[column.index] = dict(zip(sheet.rows, filling[column.index], strict=True))
        if sheet.layout.header_row:
            headings = (f"{column.heading} {field}".strip() for field in Spelling._fields)
            cells[sheet.layout.header_row] = [
                unique_heading(heading, taken) for heading in headings
            ]
    return additions


def unique_heading(heading: str, taken: set[str]) -> str:
    forms = (f"{heading} {n}" if n > 1 else heading for n in range(1, len(taken) + 2))
    form = next(form for form in forms if form.casefold() not in taken)
    taken.add(form.casefold())
    return form


def _inserted(cells: list[T], added: Mapping[int, Sequence[T]]) -> list[T]:
    """A row that ends before a column of names stays as it is."""
    for index, more in added.items():
        if index < len(cells):
            cells[index + 1 : index + 1] = more
    return cells


def _lines(table: TextTable, additions: Additions, separator: str) -> Iterator[str]:
    for number, pieces, end in table.written():
        if number == table.hint_row:
            yield f"sep={separator}{end}" if separator != "\t" else ""
        elif pieces == [""] and table.width > 1:
            yield end
        else:
            added = {
                index: [_piece(value, separator) for value in cells.get(number, BLANK)]
                for index, cells in additions.items()
            }
            kept = [table.requoted(piece, separator) for piece in pieces]
            yield separator.join(_inserted(kept, added)) + end


def _values(sheet: Sheet, additions: Additions) -> Iterator[list[Value]]:
    """Every row, blank ones too."""
    table = sheet.layout.table
    if isinstance(table, TextTable):
        rows = {n: [*map(table.value, p)] for n, p, _ in table.written() if n != table.hint_row}
    else:
        filled = {number: cells for number, cells, _ in table.rows()}
        width = max(map(len, filled.values()))
        rows = {n: (filled.get(n, []) + [""] * width)[:width] for n in range(1, max(filled) + 1)}
    for number, cells in rows.items():
        added = {index: more.get(number, BLANK) for index, more in additions.items()}
        yield _inserted(list[Value](cells), added)


def _piece(value: Value, separator: str) -> str:
    if isinstance(value, str):
        is_number = value[:1] == "-" and parse_number(value[1:]) is not None
        return quote(value if is_number else guard(value), separator)
    return "" if value is None else f"{value:.4f}"


def _separator(table: TextTable, ending: str) -> str:
    """Many a .csv has semicolons or tabs, and keeps them."""
    has_none = table.separator == ONE_COLUMN or (table.separator == "\t" and table.width == 1)
    was_csv = table.name.lower().removesuffix(".gz").endswith(".csv")
    if ending == ".tsv":
        return "\t"
    if has_none:
        return "," if ending == ".csv" or (was_csv and not ending) else "\t"
    return "," if ending == ".csv" and table.separator == "\t" and not was_csv else table.separator
