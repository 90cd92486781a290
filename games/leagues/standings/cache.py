"""The standings cache: a league's totals, worked out once for each change and kept in PostgreSQL.

It keeps the statistics too. It holds numbers by player id and no names, so a rename or an erasure
leaves it good.
"""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

from msgspec.msgpack import Encoder

from games.leagues.standings.adding_totals import AddingTotals
from games.leagues.standings.lease import lease, write_if_possible
from games.leagues.standings.records import Totals
from games.leagues.standings.revisions import version_of
from games.leagues.standings.scope import Scope
from games.strategy.pausing import with_pauses
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection

T = TypeVar("T")
R = TypeVar("R")

#: Tables that play side by side end in another order than they began, and a slip is put right
#: soon. So this many of the latest results are added anew each time, and may change freely.
UNSETTLED = 24
#: How many tables a league keeps, and as many windows again.
KEPT = 32

KEPT_ROW = "FROM games_standingscache WHERE league_id = %(league)s AND key = %(key)s"
CURRENT = f"SELECT CASE WHEN revision >= %(revision)s THEN current END {KEPT_ROW}"
SETTLED = f"SELECT revision, settled {KEPT_ROW}"
STORE = f"""
    WITH dropped AS (
        DELETE FROM games_standingscache WHERE league_id = %(league)s AND key IN (
            SELECT key FROM games_standingscache
            WHERE league_id = %(league)s AND is_window = %(is_window)s AND key <> %(key)s
            ORDER BY stored_at DESC OFFSET {KEPT - 1}
        )
    )
    INSERT INTO games_standingscache
        (league_id, key, is_window, revision, stored_at, settled, current)
    VALUES (%(league)s, %(key)s, %(is_window)s, %(revision)s, clock_timestamp(),
        %(settled)s, %(current)s)
    ON CONFLICT (league_id, key) DO UPDATE SET (revision, stored_at, settled, current)
        = (excluded.revision, excluded.stored_at, excluded.settled, excluded.current)
    RETURNING true
"""

_encode = Encoder(uuid_format="bytes").encode


class Adding(Protocol[T, R]):
    """How to add up results `R`, in the order of play, into a `T` that msgspec can store."""

    @property
    def scope(self) -> Scope: ...

    @property
    def key(self) -> str: ...

    def empty(self) -> T: ...

    def decode(self, stored: bytes) -> T: ...

    def resume(self, settled: T, kept_at: int, revision: int) -> bool:
        """Bring what was stored at one revision up to a later one, or say that it cannot be."""

    def results_missing_from(self, total: T, revision: int) -> Iterator[R]: ...

    def add(self, total: T, result: R) -> None: ...


def cached(adding: Adding[T, R], revision: int | None = None) -> T:
    """As of the league's `revision`, or a later one. It is the caller's own to change."""
    scope = adding.scope
    if revision is None:
        revision = version_of(scope.league_id).revision
    row = {"league": scope.league_id, "key": adding.key, "revision": revision}
    kept = prepared.rows(CURRENT, row)
    if stored := _fresh(kept):
        return adding.decode(stored)
    if scope.is_window and not kept:
        scope.span.charge()
    with lease(scope.league_id, "a window" if scope.is_window else adding.key) as renew:
        # Whoever had the lease before may have done the work.
        if stored := _fresh(prepared.rows(CURRENT, row)):
            return adding.decode(stored)
        total = _starting_point(adding, revision)
        settled = _extend(adding, total, revision, renew)
        both = {"settled": settled, "current": _encode(total), "is_window": scope.is_window}
        write_if_possible(STORE, row | both)
    give_back_the_connection()
    return total


def cached_totals(scope: Scope, revision: int | None = None) -> Totals:
    return cached(AddingTotals(scope), revision)


def _fresh(kept: list[tuple[bytes | None]]) -> bytes | None:
    give_back_the_connection()
    return kept[0][0] if kept else None


def _starting_point(adding: Adding[T, R], revision: int) -> T:
    """What is settled, unless history has changed under it and must be replayed."""
    rows = prepared.rows(SETTLED, {"league": adding.scope.league_id, "key": adding.key})
    for kept_at, stored in rows:
        settled = adding.decode(stored)
        if kept_at <= revision and adding.resume(settled, kept_at, revision):
            return settled
    return adding.empty()


def _extend(adding: Adding[T, R], total: T, revision: int, renew: Callable[[], None]) -> bytes:
    """Add the results that it lacks. It gives the total as it was before the unsettled ones."""
    unsettled = deque[R]()
    for result in adding.results_missing_from(total, revision):
        unsettled.append(result)
        if len(unsettled) > UNSETTLED:
            adding.add(total, unsettled.popleft())
            renew()
    give_back_the_connection()
    settled = _encode(total)
    for result in with_pauses(unsettled):
        adding.add(total, result)
        renew()
    return settled
