"""Two tables side by side: each row of the left one, then its match and that match's row."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bootstrapping.files.layout import Layout
from bootstrapping.files.table import Row
from bootstrapping.sheets.writing import Value, unique_heading, write_table

HEADINGS = ("match", "match probability", "match state", "match row")


class Joint(NamedTuple):
    """What goes after a left row."""

    name: str  # empty for no match
    probability: float
    rows: Sequence[int]  # of the right table, by their numbers
    verdict: str = ""  # what a person said

    @property
    def state(self) -> str:
        return self.verdict or ("no match", "matched", "namesakes")[min(len(self.rows), 2)]


def write_joined(left: Layout, right: Layout, joints: Mapping[int, Joint], name: str) -> bytes:
    """As .csv, .tsv or .xlsx, by the name's ending. `joints` goes by the left rows' numbers.

    Where several rows have the matching name, they are listed and none of them is copied.
    """
    wanted = {joint.rows[0] for joint in joints.values() if len(joint.rows) == 1}
    copied = {row.number: row for row in right.table.rows() if row.number in wanted}
    own = [row for row in left.table.rows() if not left.is_heading(row)]
    headings = _headings(left, own)
    width = len(headings)
    headings += *HEADINGS, *_headings(right, list(copied.values()))

    def values() -> Iterator[list[Value]]:
        for row in own:
            cells: list[Value] = [*map(row.cell, range(width))]
            if joint := joints.get(row.number):
                cells += joint.name, joint.probability, joint.state, " ".join(map(str, joint.rows))
                cells += copied[joint.rows[0]].cells if len(joint.rows) == 1 else ()
            yield (cells + [""] * len(headings))[: len(headings)]

    taken: set[str] = set()
    header = [heading and unique_heading(heading, taken) for heading in headings]
    return write_table(header, values(), name)


def _headings(layout: Layout, rows: Sequence[Row]) -> list[str]:
    """A row may be wider than those that the layout saw."""
    width = max((len(row.cells) for row in rows), default=0)
    headings = [column.heading for column in layout.columns]
    return headings + [""] * (width - len(headings))
