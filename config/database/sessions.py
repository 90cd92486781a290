"""Settings that last for a session, which behind a pooler would pass to its other clients."""

from collections.abc import Mapping
from typing import Any

import psycopg


def is_direct(connection: psycopg.Connection[Any]) -> bool:
    """A pooler greets each client with a made-up process id, and PostgreSQL with its own."""
    answer = connection.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
    return answer == (connection.info.backend_pid,)


def set_if_direct(connection: psycopg.Connection[Any], settings: Mapping[str, str]) -> None:
    if is_direct(connection):
        for setting in settings.items():
            connection.execute("SELECT set_config(%s, %s, false)", setting, prepare=False)
