"""What a step does to a match, worked out in full before anything is written."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.utils import timezone
from msgspec.structs import replace

from games.matches.bots import with_bots_moves
from games.matches.documents import Match, etag_of
from games.matches.event_log import Events, logged
from games.matches.snapshots import SeatRow, Snapshot
from games.rules.events import Abandoned, Event, Finished, Log, Rolled
from games.rules.game import Awaited
from games.rules.referee import AnyPosition, Step
from players.core.api.answers import Answer


class Moved(Match, frozen=True):
    """The match after a move, and all the `events` that the move caused."""

    events: Events


@dataclass(frozen=True, slots=True)
class Change:
    before: Snapshot
    after: Snapshot
    events: Log
    at: datetime

    @property
    def gives_a_result_to(self) -> int | None:
        """The id of the match's league, if this change finishes the match."""
        finishes = self.after.match.status == "finished" != self.before.match.status
        return self.after.match.league_id if finishes else None

    @property
    def reopens(self) -> bool:
        return self.before.match.is_over and not self.after.match.is_over

    def answer(self, status: int = 200, location: str = "", **more: Any) -> Answer:
        """`Moved`, made by adding to the match's JSON, which its ETag needs by itself."""
        match = msgspec.json.encode(Match.of(self.after))
        numbered = enumerate(self.events, self.before.match.version + 1)
        added = msgspec.json.encode(
            {**more, "events": [logged(n, self.at, e) for n, e in numbered]}
        )
        etag = etag_of(self.after.match.version, match)
        return Answer(status, match[:-1] + b"," + added[1:], etag, location)


def advance(before: Snapshot, step: Step) -> Change:
    """A step of play, followed by the moves of any bots whose turn it brings."""
    position, events = with_bots_moves(before, step)
    now = timezone.now()
    seats = tuple(_seat_at(position, seat) for seat in before.seats)
    match = replace(
        before.match,
        status="playing",
        finished_at=None,
        started_at=before.match.started_at or now,
        played_at=before.match.played_at or now,
        deadline=_deadline(before, position, events, now),
    )
    return append_or_end(before, events, Snapshot(match, seats, before.referee, position), now)


def append_or_end(
    before: Snapshot, events: Log, after: Snapshot | None = None, now: datetime | None = None
) -> Change:
    """Add events to the log, and end the match if the last of them does."""
    after, now = after or before, now or timezone.now()
    match, seats = replace(after.match, version=before.match.version + len(events)), after.seats
    last = events[-1] if events else None
    if isinstance(last, Finished):
        match = replace(match, status="finished", finished_at=now, deadline=None)
        seats = tuple(replace(seat, place=last.places[seat.number]) for seat in seats)
    elif isinstance(last, Abandoned):
        match = replace(match, status="abandoned", finished_at=now, deadline=None)
    return Change(before, replace(after, match=match, seats=seats), events, now)


def _seat_at(position: AnyPosition, seat: SeatRow) -> SeatRow:
    status = position.state.status_of(seat.number)
    unchanged = status == seat.status and seat.place is None
    return seat if unchanged else replace(seat, status=status, place=None)


def _deadline(
    before: Snapshot, position: AnyPosition, events: Log, now: datetime
) -> datetime | None:
    seconds = before.referee.rules.move_seconds
    if seconds is None or before.match.dice == "real":
        return None
    if begins_a_wait(before.awaiting, before.referee.awaiting(position), events):
        return now + timedelta(seconds=seconds)
    return before.match.deadline


def begins_a_wait(
    before: Iterable[Awaited], after: Iterable[Awaited], events: Iterable[Event]
) -> bool:
    """Whether something new is awaited: not so after a call or an arrival, nor within a race."""
    was, now = ({(each.seat, each.actions) for each in awaited} for awaited in (before, after))
    return not now <= was or any(isinstance(event, Rolled) for event in events)
