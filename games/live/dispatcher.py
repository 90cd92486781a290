"""Telling the streams what has changed. A match is read once for all that watch it.

Notices say promptly what has changed. They can be lost, so everything that is watched is also
checked now and then. Notices that arrive during a read are served together by the next.
"""

import logging
import time
from collections.abc import Collection, Iterable
from datetime import datetime
from itertools import islice
from typing import NamedTuple, NoReturn

import gevent
from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from gevent.event import Event

from games.leagues.change_feed import latest_numbers
from games.live.audience import Audience
from games.live.updates import Update, read_updates
from players.core.db import prepared

logger = logging.getLogger("trey")

AT_A_TIME = 100
RETRY_SECONDS = 0.25
POLL_SECONDS = 1


OF_MATCHES = """
    SELECT id::text, NULL, version, deadline FROM games_match
    WHERE id = ANY(string_to_array(%s, ' ')::uuid[])
"""
OF_ACCOUNTS = """
    WITH watched AS (SELECT unnest(string_to_array(%s, ' ')::uuid[]) AS id),
    players AS (
        SELECT id, id AS account FROM watched
        UNION ALL SELECT p.id, p.host_id FROM players_player p JOIN watched w ON w.id = p.host_id
    ),
    at_table AS (
        SELECT s.match_id, p.account FROM games_seat s JOIN players p ON p.id = s.player_id
        UNION ALL SELECT m.id, m.host_id FROM games_match m JOIN watched w ON w.id = m.host_id
    )
    SELECT m.id::text, t.account::text, m.version, m.deadline
    FROM games_match m JOIN at_table t ON t.match_id = m.id
    WHERE m.status IN ('waiting', 'playing')
"""


class Stamp(NamedTuple):
    """A match's version and deadline, for its own streams or, with `account_id`, an account's."""

    match_id: str
    account_id: str | None
    version: int
    deadline: datetime | None


def read_stamps(match_ids: Collection[str], account_ids: Collection[str]) -> set[Stamp]:
    asked = (OF_MATCHES, " ".join(match_ids)), (OF_ACCOUNTS, " ".join(account_ids))
    return {Stamp(*row) for sql, ids in asked if ids for row in prepared.rows(sql, [ids])}


class Dispatcher:
    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        #: True while the listener hears no notices. The checks are then more frequent.
        self.polling = False
        #: The watched matches that have changed, each with the watching accounts at its table.
        self._changed: dict[str, set[str]] = {}
        #: What the streams have been given, at or since the last check.
        self._given: set[Stamp] = set()
        self._check_at = 0.0
        self._woken = Event()

    def match_changed(self, match_id: str, account_ids: Iterable[str]) -> None:
        watching = {id for id in account_ids if id in self.audience.of_account}
        if watching or match_id in self.audience.of_match:
            self._changed.setdefault(match_id, set()).update(watching)
            self._woken.set()

    def league_changed(self, league_id: str) -> None:
        for stream in self.audience.of_league.get(league_id, ()):
            stream.look_again()

    def check_now(self) -> None:
        self._check_at = 0
        self._woken.set()

    def run(self) -> NoReturn:
        while True:
            self._woken.clear()
            if not self._catch_up():
                # Some changes may now be lost, so the next check offers every match again.
                self._given, self._check_at = set(), 0
                gevent.sleep(RETRY_SECONDS)
            elif not self._changed:
                self._woken.wait(max(0, self._check_at - time.monotonic()))

    def _catch_up(self) -> bool:
        """Check if a check is due, and publish what has changed. False if either failed."""
        try:
            if time.monotonic() >= self._check_at:
                self._check()
            if self._changed:
                self._publish()
        except (OperationalError, InterfaceError):
            # The database is away. Requests report that, and streams wait.
            return False
        except Exception:
            logger.exception("The open streams could not be brought up to date.")
            return False
        finally:
            connection.close()
        return True

    def _check(self) -> None:
        pause = settings.STREAM_CHECK_SECONDS
        self._check_at = time.monotonic() + (min(pause, POLL_SECONDS) if self.polling else pause)
        stamps = read_stamps(self.audience.of_match, self.audience.of_account)
        for stamp in stamps - self._given:
            self.match_changed(stamp.match_id, [stamp.account_id] if stamp.account_id else [])
        self._given = stamps
        self._look_for_endings(stamps)
        for league_id, latest in latest_numbers(list(map(int, self.audience.of_league))).items():
            if any(each.sent < latest for each in self.audience.of_league.get(str(league_id), ())):
                self.league_changed(str(league_id))

    def _look_for_endings(self, stamps: set[Stamp]) -> None:
        """Only open matches have stamps, so a followed match that has none has ended."""
        still_open = {(stamp.match_id, stamp.account_id) for stamp in stamps}
        for account_id, streams in self.audience.of_account.items():
            followed = {str(id) for each in streams if each.endings for id in each.endings.followed}
            for match_id in followed:
                if (match_id, account_id) not in still_open:
                    self.match_changed(match_id, [account_id])

    def _publish(self) -> None:
        changed = {id: self._changed.pop(id) for id in list(islice(self._changed, AT_A_TIME))}
        for update in read_updates({id: self._known_to_all(id) for id in changed}):
            match_id = str(update.snapshot.match.id)
            self._offer(update, match_id, changed[match_id])

    def _offer(self, update: Update, match_id: str, account_ids: set[str]) -> None:
        for watcher in self.audience.of_match.get(match_id, ()):
            watcher.offer(update)
        for account_id in account_ids:
            for player in self.audience.of_account.get(account_id, ()):
                player.offer(update)
        for account in None, *account_ids:
            self._given.add(Stamp(match_id, account, update.version, update.deadline))

    def _known_to_all(self, match_id: str) -> int | None:
        streams = self.audience.of_match.get(match_id, ())
        return min((each.known for each in streams if each.known is not None), default=None)
