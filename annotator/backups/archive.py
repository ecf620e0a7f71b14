"""A backup file: a zip with a manifest and, for each table, its rows as lines of JSON.

It names the migrations that its tables follow, and is read through the models as they were then.
So it suits either database, and every later release.
"""

import base64
import json
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from datetime import date, time
from typing import Any, Self

from django.db.migrations.state import ProjectState
from django.db.models import Field, Model

from bootstrapping.errors import InputError

FORMAT = 1
MANIFEST = "manifest.json"
TOO_NEW = "A later release of Onoma made this backup. Upgrade to restore it."
# These belong to the site that is running. A copy of them would let its holder sign in.
OF_THE_SITE = {"sessions.session", "annotator.secret", "annotator.worker"}
# Workers make these again.
DERIVED = {"annotator.sharedmining", "annotator.miningpart", "annotator.titleindexfile"}

Row = tuple[Any, ...]


class Unreadable(InputError):
    """The backup is damaged, or a later release made it."""


@dataclass(frozen=True)
class Manifest:
    format: int
    made_at: str
    # Each app's last migration.
    migrations: list[tuple[str, str]]
    # For each table, its columns and how many rows it has.
    columns: dict[str, list[str]]
    rows: dict[str, int]

    def write(self, archive: zipfile.ZipFile) -> None:
        archive.writestr(MANIFEST, json.dumps(asdict(self), indent=1))

    @classmethod
    def read(cls, archive: zipfile.ZipFile) -> Self:
        stored = json.loads(archive.read(MANIFEST))
        if stored["format"] > FORMAT:
            raise Unreadable(TOO_NEW)
        return cls(**stored | {"migrations": list(map(tuple, stored["migrations"]))})

    def is_true_of(self, archive: zipfile.ZipFile) -> bool:
        """Whether every row is there. Reading a table to its end also tests its checksum."""
        return bool(self.rows) and all(
            sum(1 for _ in archive.open(f"{label}.jsonl")) == count
            for label, count in self.rows.items()
        )


def tables(state: ProjectState, without: set[str]) -> list[type[Model]]:
    found = state.apps.get_models(include_auto_created=True)
    return [m for m in found if not m._meta.proxy and m._meta.label_lower not in without]


def fields(table: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in table._meta.concrete_fields}


def write_rows(archive: zipfile.ZipFile, label: str, rows: Iterable[Row]) -> int:
    count = 0
    with archive.open(f"{label}.jsonl", "w", force_zip64=True) as file:
        for row in rows:
            file.write(json.dumps(row, default=_as_text).encode() + b"\n")
            count += 1
    return count


def read_rows(archive: zipfile.ZipFile, manifest: Manifest, table: type[Model]) -> Iterator[Row]:
    """With the values in the order of the table's fields."""
    label = table._meta.label_lower
    places = [(f, manifest.columns[label].index(name)) for name, f in fields(table).items()]
    with archive.open(f"{label}.jsonl") as file:
        for row in map(json.loads, file):
            yield tuple(None if row[n] is None else f.to_python(row[n]) for f, n in places)


def read_columns(
    archive: zipfile.ZipFile, manifest: Manifest, table: type[Model], *names: str
) -> Iterator[Row]:
    """As they are stored, from a backup of any age. One older than the table has no rows."""
    if columns := manifest.columns.get(label := table._meta.label_lower):
        with archive.open(f"{label}.jsonl") as file:
            for row in map(json.loads, file):
                yield tuple(row[columns.index(name)] for name in names)


def _as_text(value: object) -> str:
    """In the form that the field's `to_python` reads. Django's own encoder drops microseconds."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)
