"""Reading and filling whole tables, in any database."""

from collections.abc import Iterable, Iterator

from django.core.management.color import no_style
from django.db import connection
from django.db.models import AutoField, BinaryField, DateField, Model

from annotator.backups.archive import Row, fields
from bootstrapping.runtime.parallel import batched

BATCH = 1000


def rows_of(table: type[Model]) -> Iterator[Row]:
    rows = table._base_manager.order_by("pk").values_list(*fields(table))
    return rows.iterator(_batch_size(table))


def empty(tables: list[type[Model]]) -> None:
    """Ids are not used again: a phone may still hold an answer to a question by its id."""
    names = [table._meta.db_table for table in tables]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))


def fill(table: type[Model], rows: Iterable[Row]) -> None:
    """`table` must come from a migration state, since its fields are changed."""
    for field in fields(table).values():
        if isinstance(field, DateField):
            field.auto_now = field.auto_now_add = False
    for batch in batched(rows, _batch_size(table)):
        table._base_manager.bulk_create(table(*row) for row in batch)
    pk = table._meta.pk
    # SQLite follows the ids that it is given, and PostgreSQL has to be told.
    if connection.vendor == "postgresql" and isinstance(pk, AutoField):
        name, column = map(connection.ops.quote_name, (table._meta.db_table, str(pk.column)))
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT setval(id, greatest(nextval(id), (SELECT max({column}) FROM {name}))) "
                "FROM pg_get_serial_sequence(%s, %s) AS id",
                [name, pk.column],
            )


def skip_ids(table: type[Model], count: int) -> None:
    name = table._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sequence = "pg_get_serial_sequence(%s, 'id') AS id"
            cursor.execute(f"SELECT setval(id, nextval(id) + %s) FROM {sequence}", [count, name])
            return
        cursor.execute("UPDATE sqlite_sequence SET seq = seq + %s WHERE name = %s", [count, name])
        if not cursor.rowcount:
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, count])


def _batch_size(table: type[Model]) -> int:
    holds_files = any(isinstance(field, BinaryField) for field in fields(table).values())
    return 1 if holds_files else BATCH
