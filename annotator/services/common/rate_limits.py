"""Counting requests in the database, so that a limit holds across all web processes."""

import threading
from collections import Counter

from django.db import OperationalError, connection

from annotator.models import RateCounter
from annotator.services.common import disk

# One statement, so that requests which arrive together cannot share a place. The ORM's upsert
# cannot refer to the old row.
_COUNT = f"""
    INSERT INTO {RateCounter._meta.db_table} AS old (subject, ends_at, used) VALUES (%s, %s, 1)
    ON CONFLICT (subject) DO UPDATE SET
        used = CASE WHEN old.ends_at = excluded.ends_at THEN old.used + 1 ELSE 1 END,
        ends_at = excluded.ends_at
    WHERE old.ends_at <> excluded.ends_at OR old.used < %s
"""
# While the disk is full each process counts for itself, so that people can still read and export.
_in_memory: dict[int, Counter[str]] = {}  # by the period's end
_lock = threading.Lock()


def count(subject: str, limit: int, now: float, period: int = 60) -> int:
    """Count one request. Returns 0, or the seconds to wait if this period's are used up."""
    wait = period - int(now) % period
    ends_at = int(now) + wait
    try:
        with connection.cursor() as cursor:
            cursor.execute(_COUNT, [subject, ends_at, limit])
            return 0 if cursor.rowcount else wait
    except OperationalError as error:
        if not disk.is_full(error):
            raise
    with _lock:
        for ended in [end for end in _in_memory if end <= now]:
            del _in_memory[ended]
        used = _in_memory.setdefault(ends_at, Counter())
        used[subject] += 1
        return 0 if used[subject] <= limit else wait


def forget_ended(now: float) -> None:
    RateCounter.objects.filter(ends_at__lte=now).delete()
