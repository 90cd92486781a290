"""The cache of standings and statistics: worked out once for each change, and kept in PostgreSQL.

The cache holds numbers by player id and no names, so a rename or an erasure leaves it good.
"""

import hashlib
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar
from uuid import uuid4

from django.db import DatabaseError, connection, transaction
from msgspec.msgpack import Encoder
from psycopg import errors

from games.leagues.filters import Filter
from games.leagues.standings.revisions import HANDOVERS, handovers, version_of
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses
from players.core.problems import Unavailable

#: A worker that is killed holds up the others for this long.
LEASE_SECONDS = 4
LONGEST_WAIT = 30
FIRST_PAUSE, LONGEST_PAUSE = 0.02, 0.25
CANNOT_WRITE = (errors.ReadOnlySqlTransaction, errors.DiskFull, errors.InsufficientPrivilege)

#: One that ends too far ahead was taken before the clock was put back.
TAKE = f"""
    INSERT INTO games_standingslease AS held (league_id, work, holder, until)
    VALUES (%(league)s, %(work)s, %(holder)s, now() + interval '{LEASE_SECONDS} s')
    ON CONFLICT (league_id, work) DO UPDATE SET holder = excluded.holder, until = excluded.until
    WHERE held.holder = excluded.holder
        OR held.until NOT BETWEEN now() AND excluded.until + interval '{LEASE_SECONDS} s'
    RETURNING true
"""
GIVE_UP = """
    DELETE FROM games_standingslease
    WHERE league_id = %(league)s AND work = %(work)s AND holder = %(holder)s RETURNING true
"""


@contextmanager
def lease(league_id: int, work: str) -> Iterator[Callable[[], None]]:
    """Gives a function to call often during long work, which keeps the lease from running out.

    It only saves effort: two who do the same work at once are both right.
    """
    if connection.in_atomic_block:
        # Nobody could see this lease, and waiting for another's would hold a connection.
        yield lambda: None
        return
    mine = {"league": league_id, "work": work, "holder": uuid4()}
    _wait_for(mine)
    renewed_at = time.monotonic()

    def renew() -> None:
        nonlocal renewed_at
        if time.monotonic() > renewed_at + LEASE_SECONDS / 4:
            write_if_possible(TAKE, mine)
            give_back_the_connection()
            renewed_at = time.monotonic()

    try:
        yield renew
    finally:
        write_if_possible(GIVE_UP, mine)


def write_if_possible(sql: str, params: Mapping[str, Any]) -> list[Any] | None:
    """None if the database takes no writes, as on a full disk. Standings are still given then."""
    try:
        with transaction.atomic():
            return prepared.rows(sql, params)
    except DatabaseError as error:
        if isinstance(error.__cause__, CANNOT_WRITE):
            return None
        raise


def _wait_for(mine: Mapping[str, Any]) -> None:
    pause, give_up_at = FIRST_PAUSE, time.monotonic() + LONGEST_WAIT
    while write_if_possible(TAKE, mine) == []:
        if time.monotonic() > give_up_at:
            raise Unavailable("This league's figures are still being worked out. Ask again.")
        give_back_the_connection()
        time.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)


T = TypeVar("T")
R = TypeVar("R")

#: Tables that play side by side end in another order than they began, and a slip is put right
#: soon. So this many of the latest results are added anew each time, and may change freely.
UNSETTLED = 24
#: How many tables a league keeps, and as many windows again.
KEPT = 32

KEPT_ROW = "FROM games_standingscache WHERE league_id = %(league)s AND key = %(key)s"
CURRENT = f"SELECT CASE WHEN revision >= %(revision)s THEN current END {KEPT_ROW}"
#: A league with only a few results has nothing settled, and so nothing to resume.
SETTLED = f"SELECT revision, settled {KEPT_ROW} AND settled <> %(empty)s"
#: If a member was claimed in the middle of the work, it may have them under both ids.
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
    SELECT %(league)s, %(key)s, %(is_window)s, %(revision)s, clock_timestamp(),
        %(settled)s, %(current)s
    WHERE NOT EXISTS ({HANDOVERS})
    ON CONFLICT (league_id, key) DO UPDATE SET (revision, stored_at, settled, current)
        = (excluded.revision, excluded.stored_at, excluded.settled, excluded.current)
    RETURNING true
"""

_encode = Encoder(uuid_format="bytes").encode


class Accumulator(Protocol[T, R]):
    """How to add up results `R`, in the order of play, into a `T` that msgspec can store."""

    @property
    def league_id(self) -> int: ...

    @property
    def filter(self) -> Filter: ...

    @property
    def depends_on(self) -> tuple[object, ...]:
        """Everything that the `T` depends on, besides the filter and the results."""

    def empty(self) -> T: ...

    def decode(self, stored: bytes) -> T: ...

    def resume(self, settled: T, kept_at: int, revision: int) -> bool:
        """Bring what was stored at one revision up to a later one, or say that it cannot be."""

    def results_missing_from(self, total: T, revision: int) -> Iterator[R]: ...

    def add(self, total: T, result: R) -> None: ...


def cached(accumulator: Accumulator[T, R], revision: int | None = None) -> T:
    """As of the league's `revision`, or a later one. It is the caller's own to change."""
    league_id, is_custom = accumulator.league_id, accumulator.filter.is_custom
    depends_on = accumulator.filter.key, accumulator.depends_on
    key = hashlib.sha256(repr(depends_on).encode()).hexdigest()[:32]
    if revision is None:
        revision = version_of(league_id).revision
    row = {"league": league_id, "key": key, "revision": revision}
    kept = prepared.rows(CURRENT, row)
    if stored := _fresh(kept):
        return accumulator.decode(stored)
    if is_custom and not kept:
        accumulator.filter.charge()
    with lease(league_id, "a window" if is_custom else key) as renew:
        # Whoever had the lease before may have done the work.
        if stored := _fresh(prepared.rows(CURRENT, row)):
            return accumulator.decode(stored)
        total = _starting_point(accumulator, key, revision)
        settled = _extend(accumulator, total, revision, renew)
        both = {"settled": settled, "current": _encode(total), "is_window": is_custom}
        write_if_possible(STORE, row | both | {"kept_at": revision})
    give_back_the_connection()
    return total


def _fresh(kept: list[tuple[bytes | None]]) -> bytes | None:
    give_back_the_connection()
    return kept[0][0] if kept else None


def _starting_point(accumulator: Accumulator[T, R], key: str, revision: int) -> T:
    """What is settled, unless history has changed under it and must be replayed."""
    row = {"league": accumulator.league_id, "key": key, "empty": _encode(accumulator.empty())}
    for kept_at, stored in prepared.rows(SETTLED, row):
        # A claim changes no figure, only the id that they are kept under, wherever that stands.
        for old, new in handovers(accumulator.league_id, kept_at):
            stored = stored.replace(old.bytes, new.bytes)
        settled = accumulator.decode(stored)
        if kept_at <= revision and accumulator.resume(settled, kept_at, revision):
            return settled
    return accumulator.empty()


def _extend(
    accumulator: Accumulator[T, R], total: T, revision: int, renew: Callable[[], None]
) -> bytes:
    """Add the results that it lacks. It gives the total as it was before the unsettled ones."""
    unsettled = deque[R]()
    for result in accumulator.results_missing_from(total, revision):
        unsettled.append(result)
        if len(unsettled) > UNSETTLED:
            accumulator.add(total, unsettled.popleft())
            renew()
    give_back_the_connection()
    settled = _encode(total)
    for result in with_pauses(unsettled):
        accumulator.add(total, result)
        renew()
    return settled
