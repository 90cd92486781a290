"""The lock on a league's row.

Locks are always taken in one order, so that nothing deadlocks: leagues, accounts, matches.
"""

from players.core.db import prepared

LOCK_LEAGUE = "SELECT FROM games_league WHERE id = %s FOR NO KEY UPDATE"


def lock_league(league_id: int) -> None:
    """Until the transaction ends, nobody else changes its members, its seats or its results.

    The last move of each of its matches waits for this, so hold it briefly.
    """
    prepared.rows(LOCK_LEAGUE, [league_id])
