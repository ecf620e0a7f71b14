"""Keep PostgreSQL to the indexes that the queries were written for.

While a large run is being stored, the table's statistics still describe the last one. The planner
would then read every row to find a few questions.
"""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver


@receiver(connection_created)
def prefer_indexes(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor == "postgresql":
        # A scan that cannot be avoided now looks dear enough to compile, which would only slow it.
        connection.connection.execute("SET enable_seqscan = off; SET jit = off")
