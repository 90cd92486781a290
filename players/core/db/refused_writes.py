"""Recognising a database that answers but takes no writes: its disk is full, or it is read-only."""

from contextlib import suppress

from django.db import DatabaseError, connection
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
    """Such a session may stay read-only when the database no longer is.

    This looks at the connection in hand, or else at the pool's next, so that each has its turn.
    """
    if connection.in_atomic_block:
        return
    with suppress(DatabaseError):
        connection.ensure_connection()
        if connection.connection.info.parameter_status("default_transaction_read_only") == "on":
            connection.connection.close()
        connection.close()
