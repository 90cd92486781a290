"""The process's one connection for streams: it hears each notice, and reads what it is about.

Notices are lost while the connection is down, so each new one begins by reading everything that
is watched. Notices that arrive during a read are served together by the next.
"""

import logging
from itertools import islice
from typing import Any, NoReturn, cast

import gevent
import psycopg
from django.conf import settings
from django.db import connection
from gevent.event import Event
from psycopg.pq import PGnotify
from psycopg.pq.abc import PGconn

from games.live.audience import Audience
from games.live.connection import READABLE
from games.live.updates import read_updates
from games.play.store.notices import CHANNEL, read_notice

logger = logging.getLogger("trey")

AT_A_TIME = 100
RETRY_SECONDS = 0.25
#: With no notice for this long, a read of nothing shows whether the connection still works.
QUIET_SECONDS = 5
ANSWER_SECONDS = 10


class Listener:
    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        #: The watched matches that have moved, each with the accounts at its table.
        self.moved: dict[str, set[str]] = {}
        self._woken = Event()

    def run(self) -> NoReturn:
        while True:
            try:
                self._listen()
            except psycopg.OperationalError:
                # The database is away. Requests report that, and streams wait.
                pass
            except Exception:
                logger.exception("The listener for streams failed.")
            gevent.sleep(RETRY_SECONDS)

    def _listen(self) -> NoReturn:
        database = _connect()
        try:
            database.pgconn.notify_handler = self._note
            with _patience():
                database.execute(f"SET TIME ZONE 'UTC'; LISTEN {CHANNEL}")
            self._catch_up()
            while True:
                self._publish(database)
                self._wait(database.pgconn)
        finally:
            database.close()

    def _catch_up(self) -> None:
        self.moved = {match_id: set() for match_id in self.audience.of_match}
        for streams in self.audience.of_account.values():
            for stream in streams:
                stream.look_again()

    def _publish(self, database: psycopg.Connection[Any]) -> None:
        moved = {id: self.moved.pop(id) for id in list(islice(self.moved, AT_A_TIME))}
        with _patience():
            updates = read_updates(database, {id: self._known_to_all(id) for id in moved})
        for update in updates:
            match_id = str(update.snapshot.match.id)
            for watcher in self.audience.of_match.get(match_id, ()):
                watcher.offer(update)
            for account_id in moved[match_id]:
                for player in self.audience.of_account.get(account_id, ()):
                    player.offer(update)

    def _known_to_all(self, match_id: str) -> int | None:
        streams = self.audience.of_match.get(match_id, ())
        return min((each.known for each in streams if each.known is not None), default=None)

    def _wait(self, wire: PGconn) -> None:
        """Notices are sifted on the loop itself, so one that nobody watches wakes no greenlet."""
        self._woken.clear()
        self._sift(wire)
        if not self.moved:
            with gevent.get_hub().loop.io(wire.socket, READABLE) as watcher:
                watcher.start(self._sift, wire)
                self._woken.wait(QUIET_SECONDS)

    def _sift(self, wire: PGconn) -> None:
        try:
            wire.consume_input()
        except psycopg.OperationalError:
            # The next read fails in the listener's own greenlet.
            self._woken.set()
        while notice := wire.notifies():
            self._note(notice)

    def _note(self, notice: PGnotify) -> None:
        for match_id, accounts in read_notice(notice.extra.decode()):
            watching = self.audience.of_account.keys() & accounts
            if watching or match_id in self.audience.of_match:
                self.moved.setdefault(match_id, set()).update(watching)
                self._woken.set()


def _connect() -> psycopg.Connection[Any]:
    """Outside the pool, but of the same class."""
    kind = connection.settings_dict["OPTIONS"]["pool"].get("connection_class", psycopg.Connection)
    params = connection.get_connection_params() | settings.LISTEN_ADDRESS
    params |= {"autocommit": True, "application_name": "trey listener"}
    return cast("psycopg.Connection[Any]", kind.connect(**params))


def _patience() -> Any:
    return gevent.Timeout(ANSWER_SECONDS, psycopg.OperationalError("The database gave no answer."))
