"""The entries of a list: words or names, with or without counts."""

from collections.abc import Iterator
from operator import itemgetter
from typing import TypeVar

from bootstrapping.files.cells import has_no_value
from bootstrapping.files.layout import Layout
from bootstrapping.files.numbers import parse_number
from bootstrapping.files.reading import COMMENT, HEADING, NO_VALUE, TOO_LONG, Reading, is_comment
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

T = TypeVar("T")

_MAX_DIGITS = 15
_MAX_COUNT = 10**_MAX_DIGITS


def entries(layout: Layout, reading: Reading[T]) -> Iterator[tuple[int, str, float]]:
    """Row number, text and count. The reading gets the rows without them, and the notes."""
    columns, counted = layout.roles["name"], layout.index("count")
    counts = layout.columns[counted].filled if counted is not None else []
    # 1.234 is a thousand and more, unless its neighbours are plainly decimal.
    grouped = all((parse_number(text) or 0.0).is_integer() for text in counts)
    reading.notes += layout.notes()
    if dotted := grouped and next((text for text in counts if text[-4:-3] == "."), None):
        reading.notes.append(f"Dots in counts such as {dotted} were read as thousands.")
    total = 0.0
    for row in layout.table.rows():
        texts = [text for column in columns if (text := row.cell(column))]
        written = row.cell(counted) if counted is not None else "1"
        number, cells = row.number, [*texts, written if counted is not None else ""]
        whole = written.isdecimal() and len(written) < _MAX_DIGITS
        count = int(written) if whole else parse_number(written or "1", grouped=grouped)
        # Without a header, the first count shows where the rows begin.
        if layout.is_heading(row) or not (written or total or layout.header_row):
            reading.skip(number, row.cells, HEADING)
        elif is_comment(row.cells):
            reading.skip(number, cells, COMMENT)
        elif not texts:
            reading.skip(number, cells, f"nothing in column {layout.columns[columns[0]].letter}")
        elif count is None:
            reading.skip(number, cells, "the count is not a number")
        elif count == total and texts[0].lower() == "total":
            reading.skip(number, cells, "the total of the rows above")
        else:
            total += count
            for text in texts:
                if len(text) > MAX_NAME_LENGTH:
                    reading.skip(number, cells, TOO_LONG)
                elif has_no_value(text):
                    reading.skip(number, cells, NO_VALUE)
                elif text[0] == "#":
                    reading.skip(number, cells, COMMENT)
                else:
                    yield number, text, count


def commonest_first(counts: dict[str, float]) -> list[tuple[str, int]]:
    """Whole counts of at least 1. Relative frequencies are scaled up, so as to keep their order."""
    rarest = min(filter(None, counts.values()), default=1.0)
    scale = min(max(1.0, 1 / rarest), _MAX_COUNT)
    ranked = sorted(counts.items(), key=itemgetter(1), reverse=True)
    if ranked and ranked[0][1] * scale > _MAX_COUNT:
        scale = _MAX_COUNT / ranked[0][1]
    return [(word, round(count * scale) or 1) for word, count in ranked]
