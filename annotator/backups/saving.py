"""Making a backup of one moment, while people go on answering."""

import shutil
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from annotator.backups import archive, tables
from annotator.backups.archive import Manifest
from bootstrapping.runtime.atomic_write import DRAFT, replacing

# Of those made without being asked for.
KEPT = 5
# Release 0.1.0 named a draft after its backup.
DRAFTS = (f"{DRAFT}????????", ".onoma-*.zip.????????", ".before-*.zip.????????")
ABANDONED_SECONDS = 600


def save(path: Path) -> Manifest:
    """The file appears whole or not at all, and only its owner may read it."""
    sweep(path.parent)
    # It has no name while it is made, so a kill leaves nothing.
    with tempfile.TemporaryFile(dir=path.parent) as nameless:
        manifest = write(nameless)
        nameless.seek(0)
        with replacing(path, private=True) as file:
            shutil.copyfileobj(nameless, file)
    return manifest


def sweep(folder: Path) -> None:
    """Delete the drafts of backups that were killed in their last moment."""
    for draft in [draft for pattern in DRAFTS for draft in folder.glob(pattern)]:
        with suppress(OSError):  # It was finished just now, or is another user's.
            if time.time() - draft.stat().st_mtime > ABANDONED_SECONDS:
                draft.unlink()


def own_folder() -> Path:
    return Path(settings.DATA_FOLDER, "backups")


def automatic(step: str = "*") -> list[Path]:
    """The backups that Onoma made without being asked. Of one step, the oldest comes first."""
    return sorted(own_folder().glob(f"before-{step}-*.zip"))


def save_before(step: str) -> Path:
    """Into the data folder, in place of the oldest such backup."""
    own_folder().mkdir(exist_ok=True)
    path = own_folder() / f"before-{step}-{timezone.now():%Y%m%d-%H%M%S}.zip"
    save(path)
    for old in automatic(step)[:-KEPT]:
        old.unlink()
    return path


def write(file: IO[bytes]) -> Manifest:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped, _snapshot():
        loader = MigrationLoader(connection)
        manifest = Manifest(archive.FORMAT, timezone.now().isoformat(), _last(loader), {}, {})
        state = loader.project_state(manifest.migrations)
        for table in archive.tables(state, without=archive.OF_THE_SITE | archive.DERIVED):
            label = table._meta.label_lower
            manifest.columns[label] = list(archive.fields(table))
            manifest.rows[label] = archive.write_rows(zipped, label, tables.rows_of(table))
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
