"""Telling PostgreSQL from a pooler in front of it, and going round the pooler.

A pooler in transaction mode lends one session to many clients in turn, so what one of them sets,
the next inherits. pg_dump empties `search_path`, after which no request finds a table.
"""

import secrets
from collections.abc import Mapping
from typing import Any

import psycopg
from django.conf import settings

from config.database import access
from config.errors import OperatorError, first_line

CONNECT_SECONDS = 10
TRY_LOCK = "SELECT pg_try_advisory_xact_lock(%s)"


def is_direct(connection: psycopg.Connection[Any]) -> bool:
    """A pooler greets each client with a made-up process id, and PostgreSQL with its own."""
    return _session_of(connection) == connection.info.backend_pid


def set_if_direct(connection: psycopg.Connection[Any], settings: Mapping[str, str]) -> None:
    if is_direct(connection):
        for setting in settings.items():
            connection.execute("SELECT set_config(%s, %s, false)", setting, prepare=False)


def direct_address() -> access.Address:
    """Where PostgreSQL's own programs may connect, to back up or to restore."""
    with access.connect() as usual:
        if is_direct(usual):
            return access.address()
        if not settings.LISTEN_ADDRESS:
            raise OperatorError(
                "DATABASE_URL leads to a pooler, whose other clients a backup or a restore would "
                "disturb. Set TREY_LISTEN_URL to the database's direct address."
            )
        address = {"connect_timeout": CONNECT_SECONDS, **settings.LISTEN_ADDRESS}
        with _connect(address) as direct:
            if not is_direct(direct) and _shares_its_session(direct, address):
                raise OperatorError(
                    "TREY_LISTEN_URL leads to a pooler too. Set it to the database's own address."
                )
            _check_same_database(usual, direct)
        return address


def _connect(address: access.Address) -> psycopg.Connection[Any]:
    try:
        return psycopg.connect(**address, autocommit=True, prepare_threshold=None)
    except psycopg.Error as error:
        raise OperatorError(
            f"Cannot reach the database; check TREY_LISTEN_URL ({first_line(error)})."
        ) from None


def _shares_its_session(connection: psycopg.Connection[Any], address: access.Address) -> bool:
    """Some hosts offer no address but a proxy's. One that keeps a session for each client will do.

    A pooler lends either the session that has been idle longest, and so another each time, or the
    one that was given back last, and so this client's to the next.
    """
    session = _session_of(connection)
    if _session_of(connection) != session:
        return True
    with _connect(address) as other, other.transaction():
        return _session_of(other) == session or _session_of(connection) != session


def _session_of(connection: psycopg.Connection[Any]) -> int:
    [(pid,)] = connection.execute("SELECT pg_backend_pid()", prepare=False)
    return int(pid)


def _check_same_database(usual: psycopg.Connection[Any], direct: psycopg.Connection[Any]) -> None:
    key = [secrets.randbits(63)]
    with usual.transaction():
        usual.execute(TRY_LOCK, key)
        if direct.execute(TRY_LOCK, key).fetchone() == (True,):
            raise OperatorError(
                "TREY_LISTEN_URL and DATABASE_URL lead to different databases. Correct one of them."
            )
