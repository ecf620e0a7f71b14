"""Counting requests in the database, so that a limit holds across all web processes."""

from django.db import connection

from annotator.models import RateCounter

# One statement, so that requests which arrive together cannot share a place. The ORM's upsert
# cannot refer to the old row.
_COUNT = f"""
    INSERT INTO {RateCounter._meta.db_table} AS old (subject, ends_at, used) VALUES (%s, %s, 1)
    ON CONFLICT (subject) DO UPDATE SET
        used = CASE WHEN old.ends_at = excluded.ends_at THEN old.used + 1 ELSE 1 END,
        ends_at = excluded.ends_at
    WHERE old.ends_at <> excluded.ends_at OR old.used < %s
"""


def count(subject: str, limit: int, now: float, period: int = 60) -> int:
    """Count one request. Returns 0, or the seconds to wait if this period's are used up."""
    wait = period - int(now) % period
    with connection.cursor() as cursor:
        cursor.execute(_COUNT, [subject, int(now) + wait, limit])
        return 0 if cursor.rowcount else wait


def forget_ended(now: float) -> None:
    RateCounter.objects.filter(ends_at__lte=now).delete()
