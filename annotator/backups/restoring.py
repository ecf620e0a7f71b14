"""Putting a backup in place of everything, in one transaction."""

import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import Model
from psycopg.errors import DeadlockDetected

from annotator.backups import archive, tables
from annotator.backups.archive import Manifest, Row
from annotator.models import Job, Question
from annotator.services import jobs
from bootstrapping.errors import InputError

SCRATCH = "scratch"
ATTEMPTS = 10
# A zip with a password raises RuntimeError.
DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, TypeError, ValueError)
# Phones hold questions that were put after the backup, and will send their answers by id. A new
# installation must not give those ids to other questions.
SKIPPED_QUESTIONS = 10_000_000

Source = Callable[[type[Model]], Iterable[Row]]


@contextmanager
def opened(path: Path) -> Iterator[Source]:
    """The backup's rows, in the shape that this release's tables have."""
    graph = MigrationLoader(None).graph
    try:
        zipped = zipfile.ZipFile(path)
        manifest = Manifest.read(zipped)
        if any(key not in graph.nodes for key in manifest.migrations):
            raise InputError(archive.TOO_NEW)
        if not manifest.is_true_of(zipped):
            raise zipfile.BadZipFile
    except InputError:
        raise
    except DAMAGED as error:
        raise InputError(f"{path} is damaged, or not a backup of Onoma.") from error
    with zipped:
        source = partial(archive.read_rows, zipped, manifest)
        if set(manifest.migrations) == set(graph.leaf_nodes()):
            yield source
        else:
            with _upgraded(manifest, source):
                yield partial(tables.rows_of, database=SCRATCH)


def restore(source: Source) -> None:
    """The database must be migrated. A site that is up sees all the old rows or all the new."""
    state = MigrationLoader(None).project_state()
    for attempts_left in reversed(range(ATTEMPTS)):
        try:
            with transaction.atomic():
                _replace(state, source, DEFAULT_DB_ALIAS)
                tables.skip_ids(Question, SKIPPED_QUESTIONS)
                # Their workers may be alive, but what those had stored so far is gone.
                jobs.release(Job.objects.filter(state=Job.State.RUNNING), crashed=False)
            return
        except OperationalError as error:
            # Locking every table may cross with a request that holds some of them.
            if not (attempts_left and isinstance(error.__cause__, DeadlockDetected)):
                raise


def _replace(state: ProjectState, source: Source, database: str) -> None:
    tables.empty(archive.tables(state, without=archive.OF_THE_SITE), database)
    for table in archive.tables(state, without=archive.OF_THE_SITE | archive.DERIVED):
        tables.fill(table, source(table), database)


@contextmanager
def _upgraded(manifest: Manifest, source: Source) -> Iterator[None]:
    """An older backup is restored into a scratch database of its own age, and migrated there."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_FOLDER) as folder:
        scratch = {DEFAULT_DB_ALIAS: settings.SQLITE | {"NAME": Path(folder, "scratch.sqlite3")}}
        connections.settings[SCRATCH] = connections.configure_settings(scratch)[DEFAULT_DB_ALIAS]
        try:
            state = MigrationExecutor(connections[SCRATCH]).migrate(manifest.migrations)
            with transaction.atomic(SCRATCH):
                _replace(state, source, SCRATCH)
            executor = MigrationExecutor(connections[SCRATCH])
            executor.migrate(executor.loader.graph.leaf_nodes())
            yield
        finally:
            connections[SCRATCH].close()
            del connections[SCRATCH], connections.settings[SCRATCH]
