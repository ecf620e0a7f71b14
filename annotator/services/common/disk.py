"""Whether the disk under the database has room."""

import errno
import sqlite3
import tempfile
from pathlib import Path

from django.db import connection, transaction
from psycopg.errors import DiskFull

# More than an answer takes.
PROBE_BYTES = 2**18


def is_full(error: BaseException) -> bool:
    """Whether that is the cause of this error."""
    return any(
        isinstance(each, DiskFull)
        or getattr(each, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(each, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        for each in (error, error.__cause__)
    )


def probe() -> None:
    """Write something new beside the database's tables, with no lock that an answer needs."""
    if connection.vendor == "sqlite":
        with tempfile.TemporaryFile(dir=Path(connection.settings_dict["NAME"]).parent) as file:
            file.write(bytes(PROBE_BYTES))
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE TEMP TABLE IF NOT EXISTS probe (t text) ON COMMIT DELETE ROWS")
        cursor.execute(
            "INSERT INTO probe SELECT repeat('x', 1024) FROM generate_series(1, %s)",
            [PROBE_BYTES // 1024],
        )
