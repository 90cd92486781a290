"""Working a review out from the log, with no database connection held meanwhile."""

import zlib
from typing import NamedTuple

import msgspec

from games.rules.events import Event
from games.rules.replay import standing_steps, steps
from games.rules.threes.options import ThreesRules
from games.snapshots.log import as_events, log_of, read_logged
from games.snapshots.snapshot import MatchRow, Snapshot
from games.strategy.pausing import with_pauses
from games.strategy.review.report import ReviewedSeat
from games.strategy.review.reviewer import review
from players.core.db.retries import give_back_the_connection

EVENTS_AT_A_TIME = 500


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
        part = read_logged(log_of(snapshot.match.id, after, up_to=after + EVENTS_AT_A_TIME))
        give_back_the_connection()
        log += as_events(referee.game, part)
    done = review(referee.rules, standing_steps(with_pauses(steps(referee, log))))
    document = zlib.compress(msgspec.json.encode(done))
    return Computed(snapshot.match, done.unit == "points", done.seats, document)
