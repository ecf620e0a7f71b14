"""Writers take turns by project.

SQLite has one writer at a time, and PostgreSQL has many. So a transaction that reads before it
writes, or changes several rows, takes its project's lock first. That one order rules out deadlocks.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import QuerySet

from annotator.models import Project


@contextmanager
def turn(project_id: int) -> Iterator[None]:
    """A transaction that holds the project's lock."""
    with transaction.atomic():
        hold(project_id)
        yield


def hold(project_id: int) -> None:
    """Take the lock until the transaction ends."""
    if connection.features.has_select_for_update:
        _locking().filter(pk=project_id).values_list("pk").first()


def project(project_id: int) -> Project:
    """Take the lock, and read the project as the last holder left it."""
    return _locking().get(pk=project_id)


def _locking() -> QuerySet[Project]:
    # The weaker lock lets others add rows that point at the project.
    return Project.objects.select_for_update(no_key=True)
