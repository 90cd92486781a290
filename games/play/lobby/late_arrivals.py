"""Sitting down during play, and who may come back."""

from uuid import UUID

from django.db.models import QuerySet

from games.models import Seat
from games.play.change import Change, advance
from games.play.hosts import check_in_charge, is_in_charge
from games.play.problems import NoSeat, check_playing
from games.play.store.row_lock import commit, locked
from games.rules.refusals import IllegalMove
from games.snapshots.reading import read_match
from games.snapshots.snapshot import SeatRow, Snapshot
from players.core.problems import Forbidden
from players.tokens import Caller

REMOVED = "Whoever is removed from a match comes back only if its host asks them. Ask the host."


def arrive(match_id: UUID, number: int) -> Change:
    """Bring into play a seat of a match that this transaction holds."""
    snapshot = read_match(match_id)
    check_playing(snapshot)
    assert snapshot.position is not None
    return commit(advance(snapshot, snapshot.referee.arrive(snapshot.position, number)))


def seat_left_by(
    caller: Caller, snapshot: Snapshot, guest_id: UUID | None, named: int | None
) -> SeatRow | None:
    """The seat to come back to: this guest's, or else the one that is named, or the caller's."""
    if not (snapshot.match.late_arrivals and snapshot.match.status == "playing"):
        return None
    left = {s.player.id: s for s in snapshot.seats if s.player and s.status == "left"}
    if guest_id or named is None:
        return left.get(guest_id or caller.id)
    held = snapshot.seats_held_by(caller.id)
    return next((s for s in left.values() if s.number == named and named in held), None)


def come_back(caller: Caller, snapshot: Snapshot, seat: SeatRow) -> Change:
    """The seat is theirs, so it needs no code."""
    row = _row_of(snapshot, seat.number)
    if row.exclude(player__erased_at=None).exists():
        raise NoSeat(f"Seat {seat.number}'s player has been erased, and cannot return.")
    if row.filter(barred=True).update(barred=False) and not is_in_charge(caller, snapshot):
        raise Forbidden(REMOVED)
    check_not_barred(caller, snapshot)
    return arrive(snapshot.match.id, seat.number)


def check_not_barred(caller: Caller, snapshot: Snapshot) -> None:
    """Or someone who was removed could return as their own guest."""
    match = snapshot.match
    if match.status != "playing" or match.host_id == caller.id:
        return
    if Seat.objects.filter(match=match.id, player=caller.id, barred=True).exists():
        raise Forbidden(REMOVED)


def invite_back(caller: Caller, match_id: UUID, number: int) -> Snapshot:
    """Let the player of a seat that was removed join again."""
    with locked(match_id, caller) as snapshot:
        if not snapshot.match.late_arrivals:
            raise NoSeat("This match takes no late arrivals. Ask them to the next one.")
        check_in_charge(caller, snapshot, "seats")
        check_playing(snapshot)
        if not _row_of(snapshot, number).filter(status=Seat.Status.LEFT).update(barred=False):
            raise IllegalMove(f"Seat {number} has not left. Name one that has.")
        return snapshot


def _row_of(snapshot: Snapshot, number: int) -> QuerySet[Seat]:
    return Seat.objects.filter(match=snapshot.match.id, number=number)
