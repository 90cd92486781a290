"""Noticing a database that has stopped answering but has closed no connection.

A limit on each statement would also cut off the ones that are merely slow. So when one has waited
a while, a new connection is tried, and only if that gets no answer either are the waits ended.
"""

import socket
import time
from contextlib import suppress
from typing import Any, NoReturn

import gevent
import psycopg

from config.database import access

SUSPICIOUS_SECONDS = 1
ROUND_SECONDS = 0.25

#: The connections that are waiting for PostgreSQL, and since when.
waiting: dict[psycopg.Connection[Any], float] = {}


def keep_watch() -> NoReturn:
    while True:
        gevent.sleep(ROUND_SECONDS)
        if _waiting_since(time.monotonic() - SUSPICIOUS_SECONDS):
            asked_at = time.monotonic()
            if _is_silent():
                for connection in _waiting_since(asked_at):
                    _cut(connection)
            else:
                gevent.sleep(SUSPICIOUS_SECONDS)


def _waiting_since(moment: float) -> list[psycopg.Connection[Any]]:
    return [connection for connection, since in waiting.items() if since <= moment]


def _is_silent() -> bool:
    """A refusal, such as "too many connections", is an answer."""
    try:
        psycopg.connect(**access.address()).close()
    except psycopg.errors.ConnectionTimeout:
        return True
    except psycopg.Error:
        pass
    return False


def _cut(connection: psycopg.Connection[Any]) -> None:
    """Whoever waits on it meets the end of the stream, as if PostgreSQL had hung up."""
    with (
        suppress(OSError, psycopg.Error),
        socket.socket(fileno=socket.dup(connection.fileno())) as wire,
    ):
        wire.shutdown(socket.SHUT_RDWR)
