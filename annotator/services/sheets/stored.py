"""A sheet's file, and the names that were read from it, as they are stored.

They are packed whole. A row apiece would have every job write 100,000 rows under SQLite's lock.
"""

import json
import zlib
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any

from annotator.models import Sheet, SheetFile, Upload
from bootstrapping.errors import InputError
from bootstrapping.files import layout
from bootstrapping.files.choices import Choices
from bootstrapping.files.contents import MATCHED
from bootstrapping.sheets import NameColumn
from bootstrapping.sheets.sheet import lay_out_sheet
from bootstrapping.text.scripts import LATIN

# Sheets in use at once. One takes up to 100 MB.
CACHED = 4
GONE = "This spreadsheet has just been removed."

pack = Upload.pack
# Of a cell: where it stands in `Names.rows`, and in `Names.columns`.
Place = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Names:
    rows: list[int]  # their numbers in the file
    columns: list[NameColumn]

    def packed(self) -> bytes:
        return pack([self.rows, [[c.index, c.heading, c.names, c.given] for c in self.columns]])

    @cached_property
    def places(self) -> list[Place]:
        """Of the cells that hold a name, row by row."""
        columns = list(enumerate(column.names for column in self.columns))
        return [(at, number) for at in range(len(self.rows)) for number, c in columns if c[at]]

    def place_of(self, row: int, index: int) -> Place:
        """From a row's number in the file, and a column's index."""
        at = bisect_left(self.rows, row)
        for number, column in enumerate(self.columns):
            if column.index == index and self.rows[at : at + 1] == [row] and column.names[at]:
                return at, number
        raise InputError(f"Row {row} has no name in that column.")

    @cached_property
    def counts(self) -> Counter[str]:
        """Each different name, with the number of cells that hold it."""
        return Counter(name for column in self.columns for name in column.names if name)

    @cached_property
    def given(self) -> list[tuple[str, str]]:
        """The different (name, spelling) that it came with, the commonest first."""
        pairs = (pair for c in self.columns for pair in zip(c.names, c.given, strict=True))
        return [pair for pair, _ in Counter(filter(all, pairs)).most_common()]


def unpack(packed: bytes | memoryview) -> Any:
    return json.loads(zlib.decompress(packed))


def names_of(sheet: Sheet) -> Names:
    """Of a confirmed sheet, which never changes."""
    return _names(sheet.pk, sheet.confirmed_at)


def data_of(sheet: Sheet) -> bytes:
    return bytes(_field(sheet.pk, "data"))


def scripts_of(sheet: Sheet) -> tuple[str, str]:
    """Of its names, and of their spellings."""
    script = sheet.project.script
    return (LATIN, script) if sheet.is_reverse else (script, LATIN)


def lay_out(sheet: Sheet, data: bytes) -> layout.Layout:
    script, target = scripts_of(sheet)
    choices = Choices(**sheet.choices)
    if sheet.is_list:
        return layout.lay_out(data, sheet.name, MATCHED, choices)
    return lay_out_sheet(data, sheet.name, script=script, target=target, choices=choices)


@lru_cache(maxsize=CACHED)
def _names(sheet_id: int, confirmed_at: datetime | None) -> Names:
    """The time is part of the cache's key, since a restored database may use an id again."""
    rows, columns = unpack(_field(sheet_id, "packed_names"))
    return Names(rows, [NameColumn(*column) for column in columns])


def _field(sheet_id: int, name: str) -> Any:
    found = SheetFile.objects.filter(sheet=sheet_id).values_list(name, flat=True).first()
    if found is None:
        raise InputError(GONE)
    return found
