"""The standings cache: a league's totals, worked out once for each change and kept in PostgreSQL.

It holds numbers by player id and no names, so a rename or an erasure leaves it good.
"""

from collections import deque
from collections.abc import Callable

from msgspec.msgpack import Decoder, Encoder

from games.leagues.standings.lease import lease, write_if_possible
from games.leagues.standings.records import Totals
from games.leagues.standings.results import Result
from games.leagues.standings.revisions import is_rewritten, late_reviews, version_of
from games.leagues.standings.scope import Scope
from games.strategy.pausing import with_pauses
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection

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
_decode = Decoder(Totals).decode


def cached_totals(scope: Scope, revision: int | None = None) -> Totals:
    """As of the league's `revision`, or a later one. They are the caller's own to change."""
    if revision is None:
        revision = version_of(scope.league_id).revision
    row = {"league": scope.league_id, "key": scope.key, "revision": revision}
    kept = prepared.rows(CURRENT, row)
    if totals := _fresh(kept):
        return totals
    if scope.is_window and not kept:
        scope.span.charge()
    with lease(scope.league_id, "a window" if scope.is_window else scope.key) as renew:
        # Whoever had the lease before may have done the work.
        if totals := _fresh(prepared.rows(CURRENT, row)):
            return totals
        totals = _starting_point(scope, revision)
        settled = _extend(totals, scope, revision, renew)
        both = {"settled": settled, "current": _encode(totals), "is_window": scope.is_window}
        write_if_possible(STORE, row | both)
    give_back_the_connection()
    return totals


def _fresh(kept: list[tuple[bytes | None]]) -> Totals | None:
    if not kept or kept[0][0] is None:
        return None
    give_back_the_connection()
    return _decode(kept[0][0])


def _starting_point(scope: Scope, revision: int) -> Totals:
    """The settled totals, unless history has changed under them and must be replayed."""
    for kept_at, settled in prepared.rows(SETTLED, {"league": scope.league_id, "key": scope.key}):
        totals = _decode(settled)
        if totals.last and kept_at <= revision and not is_rewritten(scope, totals.last, kept_at):
            for player_id, review in late_reviews(scope, totals.last, kept_at, revision):
                totals.record_of(player_id).reviews.add(review)
            return totals
    return Totals(scope.with_history)


def _extend(totals: Totals, scope: Scope, revision: int, renew: Callable[[], None]) -> bytes:
    """Add the results that they lack. It gives them as they were before the unsettled ones."""
    unsettled = deque[Result]()
    for result in scope.results_after(totals.last, revision):
        unsettled.append(result)
        if len(unsettled) > UNSETTLED:
            totals.add(unsettled.popleft(), scope.calendar)
            renew()
    give_back_the_connection()
    settled = _encode(totals)
    for result in with_pauses(unsettled):
        totals.add(result, scope.calendar)
    return settled
