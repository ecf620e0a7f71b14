"""The rows of a table to match, each with the names that it goes by."""

import re
from collections.abc import Iterator, Sequence

from bootstrapping.errors import InputError
from bootstrapping.files.cells import has_no_value
from bootstrapping.files.layout import Layout
from bootstrapping.files.table import Row
from bootstrapping.files.titles import MAX_TITLE_LENGTH

# Not a comma, as in "Belova, Nina", nor a bare slash, as in "AC/DC".
_BETWEEN_NAMES = " / "
_between_aliases = re.compile(r" / |[;|\n]")


def native_rows(layout: Layout) -> dict[int, str]:
    """By row number, each name as it is written. Several columns, as first and last, are joined."""
    columns = sorted(layout.require().roles["name"])
    named = ((row.number, _joined(row, columns)) for row in layout.body())
    return {number: name for number, name in named if name}


def english_rows(layout: Layout) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each row's number, and its name and aliases. The collector would visit a million lists."""
    columns, aliases = sorted(layout.require().roles["name"]), layout.roles["alias"]
    for row in layout.body():
        texts = _joined(row, columns).split(_BETWEEN_NAMES)
        for column in aliases:
            texts += _between_aliases.split(_joined(row, [column]))
        if names := tuple(filter(None, map(str.strip, texts))):
            if max(map(len, names)) > MAX_TITLE_LENGTH:
                raise InputError(
                    f"{layout.table.place}, row {row.number}: "
                    f"a name is longer than {MAX_TITLE_LENGTH} characters."
                )
            yield row.number, names


def _joined(row: Row, columns: Sequence[int]) -> str:
    cells = map(row.cell, columns)
    return " ".join([cell for cell in cells if cell.strip() and not has_no_value(cell.strip())])
