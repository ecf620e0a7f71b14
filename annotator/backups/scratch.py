"""A database of one's own, for changing a backup. It has no name, so a kill leaves nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.utils import ConnectionHandler

# SQLite's private temporary file. Django would refuse the empty name that this stands for.
NAMELESS = "file:"


@contextmanager
def database() -> Iterator[None]:
    """It takes this thread's default database's place, which data migrations and services use."""
    real = connections[DEFAULT_DB_ALIAS]
    handler = ConnectionHandler({DEFAULT_DB_ALIAS: settings.SQLITE | {"NAME": NAMELESS}})
    connections[DEFAULT_DB_ALIAS] = handler[DEFAULT_DB_ALIAS]
    try:
        yield
    finally:
        handler.close_all()
        connections[DEFAULT_DB_ALIAS] = real
