"""Recognising a database that answers but takes no writes: its disk is full, or it is read-only."""

from django.db import connection
from psycopg import Error
from psycopg.errors import DiskFull, IoError, ReadOnlySqlTransaction

#: Where PostgreSQL grows its files. A quota or a limit on their size has no error code of its own.
STORAGE_MANAGER = "md.c"


def is_a_refused_write(error: BaseException | None) -> bool:
    cause = error.__cause__ if error else None
    return isinstance(cause, DiskFull | IoError | ReadOnlySqlTransaction) or (
        isinstance(cause, Error) and cause.diag.source_file == STORAGE_MANAGER
    )


def drop_a_read_only_connection() -> None:
    """It may stay read-only when the database no longer is, so the pool must not have it back."""
    if connection.connection and not connection.in_atomic_block:
        if connection.connection.info.parameter_status("default_transaction_read_only") == "on":
            connection.connection.close()
        connection.close()
