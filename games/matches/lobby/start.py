"""From a full table to the first move."""

import secrets
from uuid import UUID

from django.db.models import Case, When
from django.utils import timezone
from msgspec.structs import replace

from games.matches.change import Change, advance, append_or_end
from games.matches.event_log import log_of
from games.matches.league_terms import ranked_as_seated, too_long_ago_for_its_clock
from games.matches.snapshots import Snapshot, read_match
from games.matches.store.league_changes import lock_league
from games.matches.store.row_lock import commit
from games.models import Seat
from games.rules.events import Joined, Left, Log, Started
from games.rules.referee import Step


def start_if_full(match_id: UUID, events: Log) -> Change:
    """Log what has just been done to the seats of a locked match, and start it if it is full."""
    snapshot = _with_ranking(read_match(match_id))
    if snapshot.match.table_id and all(seat.status != "invited" for seat in snapshot.seats):
        if gone := _seats_taken_long_ago(snapshot, events):
            return commit(_invited_again(snapshot, events, gone))
        snapshot = _without_open_seats(snapshot)
    if any(seat.status != "in" for seat in snapshot.seats):
        return commit(append_or_end(snapshot, events))
    order = [seat.number for seat in snapshot.seats]
    if snapshot.match.ranked and not (snapshot.match.scorekept or snapshot.match.table_id):
        # Opening is a handicap. If the order were drawn earlier, the opener could walk away.
        secrets.SystemRandom().shuffle(order)
    snapshot = _reseated(snapshot, order)
    position, opening = snapshot.referee.start(len(order))
    return commit(advance(snapshot, Step(position, [*events, Started(tuple(order)), *opening])))


def _with_ranking(snapshot: Snapshot) -> Snapshot:
    if snapshot.match.league_id is None:
        return snapshot
    # So that two matches cannot both take the last place under a weekly cap.
    lock_league(snapshot.match.league_id)
    return ranked_as_seated(snapshot)


def _without_open_seats(snapshot: Snapshot) -> Snapshot:
    """At a tournament's table, an open seat is an absent player's, and nobody else may take it."""
    Seat.objects.filter(match=snapshot.match.id, status=Seat.Status.OPEN).delete()
    return replace(snapshot, seats=tuple(seat for seat in snapshot.seats if seat.player))


def _seats_taken_long_ago(snapshot: Snapshot, events: Log) -> list[int]:
    """Seats whose players may have gone, and would lose to the clock. `events` are unlogged."""
    match = snapshot.match
    if not too_long_ago_for_its_clock(snapshot, match.created_at):
        return []
    joins = log_of(match.id).filter(type="joined").values_list("data", "at")
    sat_down = {data["seat"]: at for data, at in joins}
    sat_down |= {event.seat: timezone.now() for event in events if isinstance(event, Joined)}
    return [
        seat.number
        for seat in snapshot.seats
        if seat.player
        and too_long_ago_for_its_clock(snapshot, sat_down.get(seat.number, match.created_at))
    ]


def _invited_again(snapshot: Snapshot, events: Log, numbers: list[int]) -> Change:
    seats = tuple(
        replace(seat, status="invited") if seat.number in numbers else seat
        for seat in snapshot.seats
    )
    return append_or_end(snapshot, [*events, *map(Left, numbers)], replace(snapshot, seats=seats))


def _reseated(snapshot: Snapshot, order: list[int]) -> Snapshot:
    if order == list(range(len(order))):
        return snapshot
    numbers = Case(*(When(number=old, then=new) for new, old in enumerate(order)))
    Seat.objects.filter(match=snapshot.match.id).update(number=numbers)
    by_number = {seat.number: seat for seat in snapshot.seats}
    seats = tuple(replace(by_number[old], number=new) for new, old in enumerate(order))
    return replace(snapshot, seats=seats)
