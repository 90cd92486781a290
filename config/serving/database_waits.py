"""Waiting for PostgreSQL under gevent, and noticing a database that hangs.

A limit on each statement would also cut off the ones that are merely slow. So when one has waited
a while, a new connection is tried, and only if that gets no answer either are the waits ended.
"""

import socket
import time
from contextlib import suppress
from typing import Any, NoReturn, Self, TypeVar

import gevent
import psycopg
from django.db import connection
from psycopg.abc import PQGen

from config.database import access
from config.database.direct_connection import set_if_direct

T = TypeVar("T")

# No lock keeps a request for long, and a server that hangs in a transaction loses its locks.
SESSION_LIMITS = {"lock_timeout": "5s", "idle_in_transaction_session_timeout": "60s"}
SUSPICIOUS_SECONDS = 1
ROUND_SECONDS = 0.25

#: The connections that are waiting for PostgreSQL, and since when.
waiting: dict[psycopg.Connection[Any], float] = {}


class GeventConnection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *address: Any, **options: Any) -> Self:
        opened = super().connect(*address, **options)
        set_if_direct(opened, SESSION_LIMITS)
        opened.commit()
        return opened

    def wait(self, gen: PQGen[T], *limits: Any, **named_limits: Any) -> T:
        if limits or named_limits:
            return super().wait(gen, *limits, **named_limits)
        hub = gevent.get_hub()
        waiting[self] = time.monotonic()
        try:
            wanted = next(gen)
            while True:
                # Both libraries write 1 for readable and 2 for writable. Work in hand goes before
                # new requests, since it may hold a lock.
                with hub.loop.io(self.pgconn.socket, wanted, priority=hub.loop.MAXPRI) as watcher:
                    hub.wait(watcher)
                wanted = gen.send(wanted)
        except StopIteration as done:
            result: T = done.value
            return result
        finally:
            del waiting[self]


def watch_the_database() -> None:
    """Call in a new process, before its pool is made."""
    connection.settings_dict["OPTIONS"]["pool"]["connection_class"] = GeventConnection
    gevent.spawn(_keep_watch)


def _keep_watch() -> NoReturn:
    while True:
        gevent.sleep(ROUND_SECONDS)
        if _waiting_since(time.monotonic() - SUSPICIOUS_SECONDS):
            asked_at = time.monotonic()
            if _is_silent():
                for stuck in _waiting_since(asked_at):
                    _cut(stuck)
            else:
                gevent.sleep(SUSPICIOUS_SECONDS)


def _waiting_since(moment: float) -> list[psycopg.Connection[Any]]:
    return [each for each, since in waiting.items() if since <= moment]


def _is_silent() -> bool:
    """A refusal, such as "too many connections", is an answer."""
    try:
        psycopg.connect(**access.address()).close()
    except psycopg.errors.ConnectionTimeout:
        return True
    except psycopg.Error:
        pass
    return False


def _cut(stuck: psycopg.Connection[Any]) -> None:
    """Whoever waits on it meets the end of the stream, as if PostgreSQL had hung up."""
    with (
        suppress(OSError, psycopg.Error),
        socket.socket(fileno=socket.dup(stuck.fileno())) as wire,
    ):
        wire.shutdown(socket.SHUT_RDWR)
