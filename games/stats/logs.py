"""Reading a log of any length, a stretch at a time."""

from collections.abc import Iterator
from uuid import UUID

from games.snapshots.log import Logged, logged_row
from games.strategy.pausing import with_pauses
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection

EVENTS_AT_A_TIME = 500
STRETCH = """
    SELECT number, type, at, data::text FROM games_event
    WHERE match_id = %s AND number > %s AND number <= %s ORDER BY number
"""


def stretches_of(match_id: UUID, after: int, up_to: int | None) -> Iterator[list[Logged]]:
    """Between one and the next, others get their turn, and the connection."""
    return with_pauses(_stretches(match_id, after, up_to))


def _stretches(match_id: UUID, after: int, up_to: int | None) -> Iterator[list[Logged]]:
    while up_to is None or after < up_to:
        end = after + EVENTS_AT_A_TIME
        rows = prepared.rows(STRETCH, [match_id, after, end if up_to is None else min(end, up_to)])
        give_back_the_connection()
        if rows:
            yield [logged_row(*row) for row in rows]
        if len(rows) < EVENTS_AT_A_TIME:
            return
        after = end
