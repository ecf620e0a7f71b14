"""Writers take turns by project.

SQLite has one writer at a time, and PostgreSQL has many. So a transaction that reads before it
writes, or changes several rows, takes its project's lock first. That one order rules out deadlocks.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from annotator.models import Entry, Project

# While people have answered this lately, bulk work leaves the database free for this many times
# as long as it holds it.
LATELY, PAUSE_FACTOR = timedelta(seconds=20), 2
# This weaker lock lets others add rows that point at the project.
_HOLD = f"SELECT 1 FROM {Project._meta.db_table} WHERE id = %s FOR NO KEY UPDATE"


@contextmanager
def project_lock(project_id: int) -> Iterator[None]:
    """A transaction that holds the project's lock."""
    with transaction.atomic():
        hold(project_id)
        yield


def hold(project_id: int) -> None:
    """Take the lock until the transaction ends."""
    if connection.features.has_select_for_update:
        # As SQL, since an answer comes this way several times.
        with connection.cursor() as cursor:
            cursor.execute(_HOLD, [project_id])


def project(project_id: int) -> Project:
    """Take the lock, and read the project as the last holder left it."""
    return Project.objects.select_for_update(no_key=True).get(pk=project_id)


@contextmanager
def yield_to_writers() -> Iterator[None]:
    """Around each batch of a long write. SQLite's writers poll, so they need gaps to get in."""
    started = time.monotonic()
    yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        held = time.monotonic() - started
        last = Entry.objects.values_list("created_at", "question").last()
        is_busy = last and last[1] and last[0] > timezone.now() - LATELY
        time.sleep(held * (PAUSE_FACTOR if is_busy else 0.1))
