"""Making a backup of one moment, while people go on answering."""

import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from annotator.backups import archive, tables
from annotator.backups.archive import Manifest

# Of those made without being asked for.
KEPT = 5


def save(path: Path) -> Manifest:
    """The file appears whole or not at all, and only its owner may read it."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(descriptor, "wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
                manifest = _write(zipped)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return manifest


def save_before(step: str) -> Path:
    """Into the data folder, in place of the oldest such backup."""
    folder: Path = settings.DATA_FOLDER / "backups"
    folder.mkdir(exist_ok=True)
    path = folder / f"before-{step}-{timezone.now():%Y%m%d-%H%M%S}.zip"
    save(path)
    for old in sorted(folder.glob(f"before-{step}-*.zip"))[:-KEPT]:
        old.unlink()
    return path


def _write(zipped: zipfile.ZipFile) -> Manifest:
    with _snapshot():
        loader = MigrationLoader(connection)
        manifest = Manifest(archive.FORMAT, timezone.now().isoformat(), _last(loader), {}, {})
        state = loader.project_state(manifest.migrations)
        for table in archive.tables(state, without=archive.OF_THE_SITE | archive.DERIVED):
            label, rows = table._meta.label_lower, tables.rows_of(table, DEFAULT_DB_ALIAS)
            manifest.columns[label] = list(archive.fields(table))
            manifest.rows[label] = archive.write_rows(zipped, label, rows)
    manifest.write(zipped)
    return manifest


def _last(loader: MigrationLoader) -> list[tuple[str, str]]:
    applied = {key for key in loader.graph.nodes if key in loader.applied_migrations}
    followed = {
        parent.key
        for key in applied
        for parent in loader.graph.node_map[key].parents
        if parent.key[0] == key[0]
    }
    return sorted(applied - followed)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every table as it was at one moment, with no lock that a writer would wait for."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        vars(connections[DEFAULT_DB_ALIAS])["transaction_mode"] = "DEFERRED"
    try:
        with transaction.atomic(durable=True), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    finally:
        connection.close()  # The next one has the usual transaction mode.
