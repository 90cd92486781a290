"""Running one of the few hand-written statements that every request needs.

Django's cursors paste values into the SQL, so PostgreSQL plans each one afresh. This cursor sends
them apart, which lets the statement be prepared once for each connection.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import psycopg
from django.db import connections
from psycopg_pool import ConnectionPool

Params = Sequence[Any] | Mapping[str, Any]


def rows(sql: str, params: Params) -> list[tuple[Any, ...]]:
    database = connections["default"]
    with database.wrap_database_errors:
        if database.connection is None and not database.queries_logged:
            return _on_the_pool(database.pool, sql, params)  # type: ignore[attr-defined]
        database.ensure_connection()
        wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
        cursor = psycopg.Cursor(database.connection)
        wrap(cursor).execute(sql, params)  # type: ignore[arg-type]
        return cursor.fetchall()


def was_hung_up_on(connection: psycopg.Connection[Any]) -> bool:
    """Look for the end of the stream without sending anything, so at no round trip."""
    try:
        # A server that shuts down says goodbye first, and only the second read meets the end.
        connection.pgconn.consume_input()
        connection.pgconn.consume_input()
    except psycopg.OperationalError:
        return True
    return False


def _on_the_pool(pool: ConnectionPool[Any], sql: str, params: Params) -> list[tuple[Any, ...]]:
    """Outside a transaction, a connection is borrowed for the one statement.

    Taking it through Django costs more than the statement, and would hold it while Python works.
    """
    if pool.closed:
        pool.open()
    while was_hung_up_on(connection := pool.getconn()):
        connection.close()
        pool.putconn(connection)
    try:
        return psycopg.Cursor(connection).execute(sql, params).fetchall()
    finally:
        pool.putconn(connection)
