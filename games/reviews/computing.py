"""Working a review out from the log, with no database connection held meanwhile."""

import zlib
from typing import NamedTuple

import msgspec

from games.rules.events import Event
from games.rules.replay import standing_steps, steps
from games.rules.threes.options import ThreesRules
from games.snapshots.log import as_events
from games.snapshots.snapshot import MatchRow, Snapshot
from games.strategy.pausing import with_pauses
from games.strategy.review.report import ReviewedSeat
from games.strategy.review.reviewer import review
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection

EVENTS_AT_A_TIME = 500
# Through the ORM, reading a short match's log would be a quarter of its review.
EVENTS = """
    SELECT json_agg(type ORDER BY number)::text, json_agg(data ORDER BY number)::text
    FROM games_event WHERE match_id = %s AND number > %s AND number <= %s
"""


class Computed(NamedTuple):
    match: MatchRow
    in_points: bool
    seats: list[ReviewedSeat]
    #: The API's JSON, compressed.
    document: bytes


def compute_review(snapshot: Snapshot) -> Computed:
    referee, log = snapshot.referee, list[Event]()
    assert isinstance(referee.rules, ThreesRules)
    for after in range(0, snapshot.match.version, EVENTS_AT_A_TIME):
        log += _events_after(after, snapshot)
    done = review(referee.rules, standing_steps(with_pauses(steps(referee, log))))
    document = zlib.compress(msgspec.json.encode(done))
    return Computed(snapshot.match, done.unit == "points", done.seats, document)


def _events_after(after: int, snapshot: Snapshot) -> list[Event]:
    ((types, fields),) = prepared.rows(EVENTS, [snapshot.match.id, after, after + EVENTS_AT_A_TIME])
    give_back_the_connection()
    pairs = zip(msgspec.json.decode(types), msgspec.json.decode(fields), strict=True)
    return as_events(snapshot.referee.game, [{"type": type, **data} for type, data in pairs])
