"""Which row heads a table. One that could be a row of names does not."""

from collections.abc import Sequence
from typing import NamedTuple

from bootstrapping.files.cells import WORDED, Kind, heading_role, usual_kind
from bootstrapping.files.columns import Column, columns_of
from bootstrapping.files.table import OPENING_ROWS, Row
from bootstrapping.text.likeness import likeness


class _Cell(NamedTuple):
    text: str
    kind: Kind
    below: Kind  # what its column holds from there on
    role: str | None  # if it were a heading


def find_header(sample: Sequence[Row]) -> Row | None:
    """The likeliest of the rows above the first that is like those below it."""
    columns = columns_of(sample, [])
    usual_width = sum(2 * len(column.filled) > len(sample) for column in columns)
    ranks: dict[int, tuple[int, ...]] = {}
    for at in range(min(len(sample), OPENING_ROWS)):
        cells = [_cell(column, at) for column in columns if column.kinds[at] is not Kind.EMPTY]
        if _is_header(cells):
            ranks[at] = min(len(cells), 2), sum(bool(cell.role) for cell in cells), len(cells)
        elif 2 * len(cells) > usual_width and all(map(_is_as_expected, cells)):
            break
    return sample[max(ranks, key=ranks.__getitem__)] if ranks else None


def _cell(column: Column, at: int) -> _Cell:
    text = column.cells[at]
    # A label that fills a column, such as "village", is no heading.
    recurs = column.cells.count(text) > 2 + len(column.cells) // 10
    role = None if recurs else heading_role(text)
    return _Cell(text, column.kinds[at], usual_kind(column.kinds[at + 1 :]), role)


def _is_as_expected(cell: _Cell) -> bool:
    return cell.kind is cell.below or (cell.kind, cell.below) == (Kind.NATIVE, Kind.LATIN)


def _is_header(cells: list[_Cell]) -> bool:
    held, below = {cell.kind for cell in cells}, {cell.below for cell in cells}
    natives = [cell.text for cell in cells if cell.kind is Kind.NATIVE]
    # "Հայերեն, English" heads a table, but "Ինգլիշ, English" is somebody's name.
    known = [c for c in cells if c.role and all(likeness(text, c.text) < 0.6 for text in natives)]
    if len(known) > 1 or any(cell.below in (Kind.NATIVE, Kind.CODE) for cell in known):
        return True
    if Kind.CODE in held:
        return False
    if known and natives:
        # "Անի, Ani, village" is a row, and "Անուն, Name, Meaning" a header.
        latins = [cell.text for cell in cells if cell.kind is Kind.LATIN]
        return all(likeness(natives[0], t) < 0.5 for t in latins)
    # Among English names, Roman or English may be one.
    if any(cell.role == "name" or " " in cell.text for cell in known):
        return True
    # Words above numbers, or one script above two.
    is_other_script = held < below & WORDED or (held == {Kind.LATIN} and Kind.NATIVE in below)
    return len(cells) > 1 and (Kind.CODE in below or is_other_script)
