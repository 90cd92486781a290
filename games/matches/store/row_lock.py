"""The lock on a match's row, taken so that one busy match cannot hold up the others."""

import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from uuid import UUID
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import connection, transaction

from games.matches.bots import prepare_bots
from games.matches.change import Change
from games.matches.snapshots import Snapshot, check_may_read, read_match
from games.matches.store import sql
from games.matches.store.league_changes import LOCK_LEAGUE, append_changes
from games.models import LeagueChange
from games.rules.events import Created, Freed
from players.core.api.answers import Answer
from players.core.caller import Caller
from players.core.db import prepared
from players.core.db.locks import lock_players
from players.core.db.retries import RETRY_SECONDS, with_backoff
from players.core.problems import Busy
from players.idempotency import Attempt

LOCK_SECONDS = 2
LOCK_MATCH = "SELECT FROM games_match WHERE id = %s FOR NO KEY UPDATE"
BUSY = "This match, or its league, is busy. Try again in a moment."

_queues: WeakValueDictionary[UUID | int, threading.Semaphore] = WeakValueDictionary()
_places_to_wait = threading.Semaphore(settings.MOST_WAITING_FOR_LOCKS)


def row_lock(
    match_id: UUID, league_id: int | None = None, players: Collection[UUID] = ()
) -> AbstractContextManager[None]:
    """A transaction that holds the rows of the league, the players and the match, in that order."""

    def take() -> bool:
        if league_id and not _take(LOCK_LEAGUE, league_id):
            return False
        if players:
            lock_players(players)
        return _take(LOCK_MATCH, match_id)

    return _locked_transaction(take, queue_for=match_id)


def league_transaction(league_id: int) -> AbstractContextManager[None]:
    """A transaction that holds the league's row, for a request that many may send at once."""
    return _locked_transaction(lambda: _take(LOCK_LEAGUE, league_id), queue_for=league_id)


@contextmanager
def locked(
    match_id: UUID, caller: Caller | None = None, players: Collection[UUID] = ()
) -> Iterator[Snapshot]:
    """The match, which nobody else can change meanwhile. With no caller, the server is acting."""
    snapshot = read_match(match_id)
    prepare_bots(check_may_read(snapshot, caller) if caller else snapshot)
    with row_lock(match_id, snapshot.match.league_id, players):
        yield read_match(match_id)


def commit(change: Change) -> Change:
    """Write a change to a match that this transaction holds, with its league if it has one."""
    if change.events and not write_with_result(change):
        raise RuntimeError("A match was written without its lock.")
    return change


def write_with_result(change: Change, answered: tuple[Attempt, Answer] | None = None) -> bool:
    written = sql.write(change, answered)
    match = change.after.match
    if written and match.league_id and (news := _news_for_its_league(change)):
        append_changes(match.league_id, news, [match.id], match.tournament_id)
    return written


def _news_for_its_league(change: Change) -> LeagueChange.Type | None:
    before, after = change.before.match, change.after.match
    if change.gives_a_result_to:
        return LeagueChange.Type.RESULT
    if change.reopens:
        return LeagueChange.Type.REOPENED
    if after.table_id and (
        before.status != after.status or isinstance(change.events[0], Created | Freed)
    ):
        return LeagueChange.Type.TOURNAMENT
    return None


@contextmanager
def _locked_transaction(take: Callable[[], bool], queue_for: UUID | int) -> Iterator[None]:
    """Only a few requests at a time wait in PostgreSQL. The others give back their connections and
    try again, so however many rows stay locked, most of the pool is left for other matches.
    """
    if connection.in_atomic_block:
        with transaction.atomic():
            if not take():
                raise Busy(BUSY)
            yield
        return
    asked_at = time.monotonic()
    with _first_in_this_process(queue_for):
        for _ in with_backoff(since=asked_at):
            with transaction.atomic():
                if take():
                    yield
                    return
    raise Busy(BUSY)


@contextmanager
def _first_in_this_process(key: UUID | int) -> Iterator[None]:
    queue = _queues.setdefault(key, threading.Semaphore())
    if not queue.acquire(blocking=False):
        connection.close()
        if not queue.acquire(timeout=RETRY_SECONDS):
            raise Busy(BUSY)
    try:
        yield
    finally:
        queue.release()


def _take(lock: str, id: UUID | int) -> bool:
    if prepared.rows(f"{lock} SKIP LOCKED", [id]):
        return True
    if not _places_to_wait.acquire(blocking=False):
        return False
    try:
        prepared.rows("SELECT set_config('lock_timeout', %s, true)", [f"{LOCK_SECONDS}s"])
        prepared.rows(lock, [id])
    finally:
        _places_to_wait.release()
    return True
