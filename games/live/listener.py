"""The process's one connection that does LISTEN, and the test of whether it hears anything.

Behind a pooler in transaction mode, or on another database, LISTEN succeeds and nothing comes.
"""

import logging
from contextlib import suppress
from typing import Any, NoReturn, cast

import gevent
import psycopg
from django.conf import settings
from django.db import Error, connection
from django.dispatch import Signal
from gevent.event import Event
from psycopg.pq import PGnotify
from psycopg.pq.abc import PGconn

from games.live.dispatcher import Dispatcher
from games.live.stream import READABLE
from games.matches.store.league_changes import LEAGUE_CHANNEL
from games.matches.store.notices import CHANNEL, notify, read_notice

logger = logging.getLogger("trey")

RETRY_SECONDS = 0.25
ANSWER_SECONDS = 10
#: A listener is deaf once it has missed this many probes, sent within one round of checks.
PROBES = 4
#: With TREY_LISTEN_URL, only these of the pool's options apply. Others may say where to connect.
TIMEOUTS = ("connect_timeout", "keepalives", "tcp_user_timeout")
DEAF = (
    "The listener for streams hears no notices%s, so streams are up to a second late. Set "
    "TREY_LISTEN_URL to the whole address of the same database, with no pooler in between."
)

#: Sent after each test, with `deaf: bool`.
hearing_tested = Signal()


class Listener:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
        self._heard = False
        self._failure = ""
        self._reconnect = Event()

    def run(self) -> NoReturn:
        while True:
            try:
                self._listen()
            except psycopg.OperationalError as error:
                # If the database is away, requests report that. If not, the hearing test does.
                self._failure = f" ({' '.join(str(error).split())})"
            except Exception:
                logger.exception("The listener for streams failed.")
            gevent.sleep(RETRY_SECONDS)

    def keep_testing(self) -> NoReturn:
        while True:
            self._heard = False
            gevent.sleep(settings.STREAM_CHECK_SECONDS)
            # With the database away, nothing can be sent and so nothing is learnt.
            with suppress(Error):
                self._report(deaf=not self._hears())

    def _hears(self) -> bool:
        for _ in range(PROBES):
            if self._heard:
                break
            notify("")
            gevent.sleep(settings.STREAM_CHECK_SECONDS / PROBES)
        return self._heard

    def _report(self, deaf: bool) -> None:
        if deaf and not self.dispatcher.polling:
            logger.warning(DEAF, self._failure)
        elif self.dispatcher.polling and not deaf:
            logger.info("The listener for streams hears notices again.")
        if deaf:
            # The other end may have gone without a word.
            self._reconnect.set()
        self.dispatcher.polling = deaf
        hearing_tested.send_robust(Listener, deaf=deaf)

    def _listen(self) -> None:
        database = _connect()
        try:
            wire = database.pgconn
            wire.notify_handler = self._note
            with gevent.Timeout(ANSWER_SECONDS, psycopg.OperationalError("no answer to LISTEN")):
                database.execute(f"LISTEN {CHANNEL}; LISTEN {LEAGUE_CHANNEL}")
            self._failure = ""
            self._reconnect.clear()
            self.dispatcher.check_now()
            # Notices are read on the loop itself, so an unwatched match wakes no greenlet.
            with gevent.get_hub().loop.io(wire.socket, READABLE) as watcher:
                watcher.start(self._read_notices, wire, watcher)
                self._reconnect.wait()
        finally:
            database.close()

    def _read_notices(self, wire: PGconn, watcher: Any) -> None:
        try:
            wire.consume_input()
        except psycopg.OperationalError:
            watcher.stop()
            self._reconnect.set()
        while notice := wire.notifies():
            self._note(notice)

    def _note(self, notice: PGnotify) -> None:
        self._heard = True
        if notice.relname.decode() == LEAGUE_CHANNEL:
            self.dispatcher.league_changed(notice.extra.decode())
            return
        for match_id, account_ids in read_notice(notice.extra.decode()):
            self.dispatcher.match_changed(match_id, account_ids)


def listening_address() -> dict[str, Any]:
    pooled = connection.get_connection_params()
    if not settings.LISTEN_ADDRESS:
        return pooled
    timeouts = {name: value for name, value in pooled.items() if name.startswith(TIMEOUTS)}
    return {**timeouts, **settings.LISTEN_ADDRESS, "prepare_threshold": None}


def _connect() -> psycopg.Connection[Any]:
    """Open a connection outside the pool, of the class that the pool uses."""
    kind = connection.settings_dict["OPTIONS"]["pool"].get("connection_class", psycopg.Connection)
    params = listening_address() | {"autocommit": True, "application_name": "trey listener"}
    return cast("psycopg.Connection[Any]", kind.connect(**params))
