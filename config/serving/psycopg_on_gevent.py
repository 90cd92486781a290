"""Waiting for PostgreSQL on gevent's own loop.

psycopg would wait through gevent's imitation of `select.poll`, which builds several objects and a
timer for each statement.
"""

import time
from typing import Any, Self, TypeVar

import gevent
import psycopg
from django.db import connection
from psycopg.abc import PQGen

from config.database.sessions import set_if_direct
from config.serving import psycopg_watchdog

T = TypeVar("T")

# No lock keeps a request for long, and a server that hangs in a transaction loses its locks.
SESSION_LIMITS = {"lock_timeout": "5s", "idle_in_transaction_session_timeout": "60s"}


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
        psycopg_watchdog.waiting[self] = time.monotonic()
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
            del psycopg_watchdog.waiting[self]


def wait_on_the_loop() -> None:
    """Call before the worker's pool is made."""
    connection.settings_dict["OPTIONS"]["pool"]["connection_class"] = GeventConnection
