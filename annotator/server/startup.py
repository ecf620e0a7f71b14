"""What every command of the site does first: read the settings, check them, reach the database."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.core import checks
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from annotator import environment
from annotator.checks import TAG
from bootstrapping.errors import InputError

logger = logging.getLogger(__name__)

# Any number that nothing else in the database uses.
MIGRATION_LOCK = 0x6F6E6F6D61


@contextmanager
def set_up(data: Path | None) -> Iterator[None]:
    """A wrong setting, or a failure of the database within the block, ends in one line."""
    environment.prepare(data)
    django.setup()
    for problem in checks.run_checks(tags=[TAG]):
        raise InputError(f"{problem.msg} {problem.hint}")
    try:
        _require_unicode()
        yield
    except Error as error:
        cause = " ".join(str(error).split())
        raise InputError(f"Cannot use the database {whereabouts()}: {cause}") from error


def whereabouts() -> str:
    is_local = connection.vendor == "sqlite"
    return f"in {settings.DATA_FOLDER}" if is_local else "that DATABASE_URL names"


def migrate() -> None:
    """Bring the tables up to this release, after backing up any that there are."""
    from annotator.backups import saving
    from annotator.services.projects import project_setup

    with _alone():
        if _is_behind() and is_set_up():
            logger.info("Backed up to %s before upgrading", saving.save_before("upgrade"))
        call_command("migrate", interactive=False, verbosity=0)
        project_setup.rekey_outdated()
        project_setup.refresh_outdated()


def is_set_up() -> bool:
    return any(app == "annotator" for app, _ in _executor().loader.applied_migrations)


def require_migrated() -> None:
    if _is_behind():
        raise InputError(
            f"The database {whereabouts()} is not set up for this release. "
            "Run `onoma serve` with the same settings first."
        )


def _is_behind() -> bool:
    executor = _executor()
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _executor() -> MigrationExecutor:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    replaced = {key for known in loader.disk_migrations.values() for key in known.replaces}
    unknown = set(loader.applied_migrations) - set(loader.disk_migrations) - replaced
    if any(app == "annotator" for app, _ in unknown):
        raise InputError(
            f"A later release of Onoma has upgraded the database {whereabouts()}. "
            "Install that release, or restore an earlier backup into an empty database."
        )
    return executor


def _require_unicode() -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SHOW server_encoding")
            if (encoding := cursor.fetchone()[0]) != "UTF8":
                raise InputError(
                    f"DATABASE_URL names a database in {encoding}. Create it with ENCODING 'UTF8'."
                )


@contextmanager
def _alone() -> Iterator[None]:
    """Web processes that start together take turns. The lock goes with its own connection."""
    if connection.vendor != "postgresql":
        yield
        return
    holder = connection.copy()
    try:
        holder.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield
    finally:
        holder.close()
