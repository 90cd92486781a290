"""The lock on a match's row, taken so that one busy match cannot hold up the others."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import connection, transaction

from games.play.bots import prepare_bots
from games.play.change import Change
from games.play.store import sql
from games.snapshots.reading import check_may_read, read_match
from games.snapshots.snapshot import Snapshot
from players.core.db import prepared
from players.core.db.retries import RETRY_SECONDS, with_backoff
from players.core.problems import Busy
from players.tokens import Caller

LOCK_SECONDS = 2
LOCK = "SELECT FROM games_match WHERE id = %s FOR NO KEY UPDATE"
BUSY = "This match is busy. Try again in a moment."

_queues: WeakValueDictionary[UUID, threading.Semaphore] = WeakValueDictionary()
_places_to_wait = threading.Semaphore(settings.MOST_WAITING_FOR_LOCKS)


@contextmanager
def row_lock(match_id: UUID) -> Iterator[None]:
    """A transaction that holds the match's row.

    Only a few requests at a time wait in PostgreSQL. The others give back their connections and
    try again, so however many rows stay locked, most of the pool is left for other matches.
    """
    if connection.in_atomic_block:
        with transaction.atomic():
            if not _take(match_id):
                raise Busy(BUSY)
            yield
        return
    asked_at = time.monotonic()
    with _first_in_this_process(match_id):
        for _ in with_backoff(since=asked_at):
            with transaction.atomic():
                if _take(match_id):
                    yield
                    return
    raise Busy(BUSY)


@contextmanager
def locked(match_id: UUID, caller: Caller | None = None) -> Iterator[Snapshot]:
    """The match, which nobody else can change meanwhile. With no caller, the server is acting."""
    snapshot = read_match(match_id)
    prepare_bots(check_may_read(snapshot, caller) if caller else snapshot)
    with row_lock(match_id):
        yield read_match(match_id)


def commit(change: Change) -> Change:
    """Write a change to a match that this transaction holds."""
    if change.events and not sql.write(change):
        raise RuntimeError("A match was written without its lock.")
    return change


@contextmanager
def _first_in_this_process(match_id: UUID) -> Iterator[None]:
    queue = _queues.setdefault(match_id, threading.Semaphore())
    if not queue.acquire(blocking=False):
        connection.close()
        if not queue.acquire(timeout=RETRY_SECONDS):
            raise Busy(BUSY)
    try:
        yield
    finally:
        queue.release()


def _take(match_id: UUID) -> bool:
    if prepared.rows(f"{LOCK} SKIP LOCKED", [match_id]):
        return True
    if not _places_to_wait.acquire(blocking=False):
        return False
    try:
        prepared.rows("SELECT set_config('lock_timeout', %s, true)", [f"{LOCK_SECONDS}s"])
        prepared.rows(LOCK, [match_id])
    finally:
        _places_to_wait.release()
    return True
