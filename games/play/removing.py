"""Removing a seat, so that a dead phone does not freeze the table."""

import math
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from games.models import Seat
from games.play.bots import leaves_only_bots
from games.play.change import Change, advance
from games.play.hosts import check_in_charge, is_in_charge
from games.play.lobby.join_codes import renew_code
from games.play.problems import check_playing, check_version
from games.play.store.row_lock import commit, locked
from games.play.waiting_time import awaited_since
from games.rules.events import Left
from games.rules.refusals import IllegalMove
from games.rules.wording import counted
from games.snapshots.reading import check_may_read, read_match
from games.snapshots.snapshot import Snapshot
from players.core.problems import Busy, Forbidden
from players.tokens import Caller

#: In a game that nobody wins, any player may remove a seat that has been awaited for this long.
PATIENCE = timedelta(minutes=2)


def remove(
    caller: Caller, match_id: UUID, seat: int, versions: frozenset[int] | None = None
) -> Change:
    seen = check_may_read(read_match(match_id), caller)
    by_waiting = _may_outwait(caller, seen) and not is_in_charge(caller, seen)
    if by_waiting:
        _check_awaited_for_long(seen, seat)
    with locked(match_id, caller) as snapshot:
        if not by_waiting:
            check_in_charge(caller, snapshot, "removes a seat from")
        elif snapshot.match.version != seen.match.version:
            raise Busy("Somebody has just moved. Look at the table, and try again.")
        check_version(snapshot, versions)
        return _removed(snapshot, seat)


def take_out(match_id: UUID, seat: int) -> Change:
    """As `remove`, for an organiser, whose right to it the admin has checked."""
    with locked(match_id) as snapshot:
        return _removed(snapshot, seat)


def _may_outwait(caller: Caller, snapshot: Snapshot) -> bool:
    playing = snapshot.match.status == "playing" and not snapshot.referee.game.has_winner
    return playing and bool(snapshot.seats_in_held_by(caller.id))


def _check_awaited_for_long(snapshot: Snapshot, seat: int) -> None:
    if seat not in (each.seat for each in snapshot.awaiting):
        raise Forbidden(f"Nobody is waiting for seat {seat}, so only the host may remove them.")
    still = awaited_since(snapshot, seat) + PATIENCE - timezone.now()
    if still > timedelta(0):
        raise Forbidden(
            f"Give seat {seat} {counted(math.ceil(still.total_seconds()), 'more second')}, "
            "or ask the host to remove them."
        )


def _removed(snapshot: Snapshot, seat: int) -> Change:
    check_playing(snapshot)
    match, referee, position = snapshot.match, snapshot.referee, snapshot.position
    assert position is not None
    if seat >= len(snapshot.seats):
        raise IllegalMove(f"This match has no seat {seat}. Name one that is in.")
    # Or a host could win by removing everyone else.
    hands_over_a_win = not match.ranked and len(position.state.seats_in) == 2
    if hands_over_a_win or leaves_only_bots(snapshot, seat):
        step = referee.desert(position, seat, removed=True)
    else:
        step = referee.leave(position, Left(seat, removed=True))
    Seat.objects.filter(match=match.id, number=seat).update(barred=True)
    if match.late_arrivals:
        renew_code(match.id)
    return commit(advance(snapshot, step))
