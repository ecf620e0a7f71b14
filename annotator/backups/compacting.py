"""Writing the database's files again. Until then, they keep the bytes of deleted rows."""

import time

from django.db import OperationalError, connection

PATIENCE_SECONDS = 5
_OLDER_TRANSACTION = """
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend' AND xact_start < %s
"""


def compact() -> None:
    """Writers wait meanwhile. Raises OperationalError if a reader still needs the old rows."""
    if connection.vendor == "sqlite":
        _compact_sqlite()
    else:
        _compact_postgresql()


def _compact_sqlite() -> None:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute(f"PRAGMA busy_timeout = {1000 * PATIENCE_SECONDS}")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        is_busy = cursor.fetchone()[0]
    connection.close()  # The next one has the usual timeout.
    if is_busy:
        raise OperationalError("a reader still uses the write-ahead log")


def _compact_postgresql() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT now()")
        started, deadline = cursor.fetchone()[0], time.monotonic() + PATIENCE_SECONDS
        while cursor.execute(_OLDER_TRANSACTION, [started]).fetchone():
            if time.monotonic() > deadline:
                raise OperationalError("an older transaction can still see the deleted rows")
            time.sleep(0.1)
        # Requests queue behind a lock that is waited for.
        cursor.execute(f"SET lock_timeout = '{PATIENCE_SECONDS}s'")
        for table in connection.introspection.django_table_names(only_existing=True):
            cursor.execute(f"VACUUM (FULL, ANALYZE) {connection.ops.quote_name(table)}")
    connection.close()
