"""Running one of the few hand-written statements that every request needs.

Django's cursors paste values into the SQL, so PostgreSQL plans each one afresh. This cursor sends
them apart, which lets the statement be prepared once for each connection.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import psycopg
from django.db import connections


def rows(sql: str, params: Sequence[Any] | Mapping[str, Any]) -> list[tuple[Any, ...]]:
    database = connections["default"]
    database.ensure_connection()
    wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
    with database.wrap_database_errors:
        cursor = _cursor_for(sql, database.connection)
        wrap(cursor).execute(sql, params)  # type: ignore[arg-type]
        return cursor.fetchall()


def _cursor_for(sql: str, connection: psycopg.Connection[Any]) -> psycopg.Cursor[Any]:
    """A cursor that runs the same statement again need not work out its types again."""
    cursors: dict[str, psycopg.Cursor[Any]] = vars(connection).setdefault("_cursors", {})
    if sql not in cursors:
        cursors[sql] = psycopg.Cursor(connection)
    return cursors[sql]
