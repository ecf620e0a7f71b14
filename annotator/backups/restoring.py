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

from annotator.backups import archive, saving, scratch, tables
from annotator.backups.archive import Manifest, Row, Unreadable
from annotator.models import Erasure, Job, Question
from annotator.services.jobs import job_queue
from annotator.services.projects import erasure, project_setup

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
    with _checked(path) as (manifest, source):
        if set(manifest.migrations) == set(MigrationLoader(None).graph.leaf_nodes()):
            yield source
            return
    with tempfile.TemporaryFile(dir=settings.DATA_FOLDER) as upgraded:
        with in_scratch(path):
            manifest = saving.write(upgraded)
        with zipfile.ZipFile(upgraded) as zipped:
            yield partial(archive.read_rows, zipped, manifest)


@contextmanager
def in_scratch(path: Path) -> Iterator[None]:
    """The block's database is the backup: restored into tables of its own age, and migrated."""
    with scratch.database():
        with _checked(path) as (manifest, source):
            state = MigrationExecutor(connections[DEFAULT_DB_ALIAS]).migrate(manifest.migrations)
            with transaction.atomic():
                _replace(state, source)
        executor = MigrationExecutor(connections[DEFAULT_DB_ALIAS])
        executor.migrate(executor.loader.graph.leaf_nodes())
        yield


def restore(source: Source) -> int:
    """The database must be migrated. A site that is up sees all the old rows or all the new.

    People who were erased after the backup stay erased. Gives the number of those erasures.
    """
    state, attempts_left = MigrationLoader(None).project_state(), ATTEMPTS
    while True:
        try:
            with transaction.atomic():
                # A deleted project does come back: that is what a backup is for.
                erasures = list(Erasure.objects.exclude(kind=Erasure.Kind.PROJECT))
                _replace(state, source)
                tables.skip_ids(Question, SKIPPED_QUESTIONS)
                # Their workers may be alive, but what those had stored so far is gone.
                job_queue.release(Job.objects.filter(state=Job.State.RUNNING), crashed=False)
                project_setup.rekey_outdated()
                project_setup.refresh_outdated()
                return erasure.repeat(erasures)
        except OperationalError as error:
            # Locking every table may cross with a request that holds some of them.
            attempts_left -= 1
            if not (attempts_left and isinstance(error.__cause__, DeadlockDetected)):
                raise


@contextmanager
def refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    except DAMAGED as error:
        raise Unreadable(f"{path} is damaged, or not a backup of Onoma.") from error


@contextmanager
def _checked(path: Path) -> Iterator[tuple[Manifest, Source]]:
    known = MigrationLoader(None).graph.nodes
    with refusing_damage(path):
        zipped = zipfile.ZipFile(path)
    with zipped:
        with refusing_damage(path):
            manifest = Manifest.read(zipped)
            if any(key not in known for key in manifest.migrations):
                raise Unreadable(archive.TOO_NEW)
            if not manifest.is_true_of(zipped):
                raise zipfile.BadZipFile
        yield manifest, partial(archive.read_rows, zipped, manifest)


def _replace(state: ProjectState, source: Source) -> None:
    tables.empty(archive.tables(state, without=archive.OF_THE_SITE))
    for table in archive.tables(state, without=archive.OF_THE_SITE | archive.DERIVED):
        tables.fill(table, source(table))
