"""Taking a seat: an invitation, an open seat, or one that is added for a late arrival."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from games.matches.change import Change, advance
from games.matches.hosts import check_in_charge, is_in_charge
from games.matches.league_terms import active_membership, check_before_deadline
from games.matches.lobby import join_codes
from games.matches.lobby.creation import PROGRAMS_NEVER_PLAY
from games.matches.lobby.start import start_if_full
from games.matches.problems import NoSeat, check_playing, check_room_for_events
from games.matches.snapshots import SeatRow, Snapshot, read_match
from games.matches.store.row_lock import commit, locked
from games.models import Membership, Seat, TournamentRound
from games.rules.events import Joined
from games.rules.refusals import IllegalMove
from players.accounts import guest_of
from players.core.caller import Caller
from players.core.db.locks import lock_account
from players.core.problems import Conflict, Forbidden
from players.tokens import is_program

REMOVED = "Whoever is removed from a match comes back only if its host asks them. Ask the host."


class AlreadySeated(Conflict):
    code = "already_seated"


@dataclass(frozen=True)
class JoinRequest:
    code: str | None = None
    seat: int | None = None
    guest: str | None = None
    reference: str | None = None


def join(caller: Caller, match_id: UUID, request: JoinRequest) -> Change:
    """Take the caller's invitation, or the seat that they left, or else a free one."""
    with locked(match_id, caller, [caller.id]) as snapshot:
        lock_account(caller.id)
        if not request.guest and (invited := invitations(caller, snapshot, request.seat)):
            _check_may_sit(caller, snapshot)
            if table_id := snapshot.match.table_id:
                drawn = TournamentRound.objects.filter(tables=table_id)
                check_before_deadline(drawn.values_list("closes_at", flat=True).first())
            Seat.objects.filter(match=match_id, number__in=invited).update(status=Seat.Status.IN)
            return start_if_full(match_id, [Joined(number) for number in invited])

        guest_id = guest_of(caller, request.guest, request.reference).id if request.guest else None
        if seat := _seat_left_by(caller, snapshot, guest_id, request.seat):
            _check_may_sit(caller, snapshot)
            return _come_back(caller, snapshot, seat)

        if _seat_of(snapshot, guest_id or caller.id):
            raise AlreadySeated("Nobody sits twice, and that player has a seat in this match.")
        if _free_seats(snapshot):
            join_codes.check_code(caller, snapshot, request.code)
        membership = _check_may_sit(caller, snapshot)
        number = _free_seat(snapshot, request.seat)
        if not guest_id and is_program(caller.id):
            raise Forbidden(PROGRAMS_NEVER_PLAY)
        _check_not_barred(caller, snapshot)
        _sit_down(snapshot, number, guest_id or caller.id, None if guest_id else membership)
        if snapshot.match.status == "playing":
            return _arrive(match_id, number)
        return start_if_full(match_id, [Joined(number)])


def invitations(caller: Caller, snapshot: Snapshot, named: int | None = None) -> list[int]:
    return [
        seat.number
        for seat in snapshot.seats
        if snapshot.match.status == "waiting"
        and seat.status == "invited"
        and seat.account_id == caller.id
        and named in (None, seat.number)
    ]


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


def _arrive(match_id: UUID, number: int) -> Change:
    """Bring into play a seat of a match that this transaction holds."""
    snapshot = read_match(match_id)
    check_playing(snapshot)
    assert snapshot.position is not None
    return commit(advance(snapshot, snapshot.referee.arrive(snapshot.position, number)))


def _seat_left_by(
    caller: Caller, snapshot: Snapshot, guest_id: UUID | None, named: int | None
) -> SeatRow | None:
    """The seat to come back to: this guest's, or else the one that is named, or the caller's."""
    if not (snapshot.match.late_arrivals and snapshot.match.status == "playing"):
        return None
    left = {s.player.id: s for s in snapshot.seats if s.player and s.status == "left"}
    if guest_id or named is None:
        return left.get(guest_id or caller.id)
    held = snapshot.seats_moved_by(caller)
    return next((s for s in left.values() if s.number == named and named in held), None)


def _come_back(caller: Caller, snapshot: Snapshot, seat: SeatRow) -> Change:
    """A player needs no code to come back to their own seat."""
    row = _row_of(snapshot, seat.number)
    if row.exclude(player__erased_at=None).exists():
        raise NoSeat(f"Seat {seat.number}'s player has been erased, and cannot return.")
    if row.filter(barred=True).update(barred=False) and not is_in_charge(caller, snapshot):
        raise Forbidden(REMOVED)
    _check_not_barred(caller, snapshot)
    return _arrive(snapshot.match.id, seat.number)


def _check_not_barred(caller: Caller, snapshot: Snapshot) -> None:
    """Refuse a removed player, who could otherwise return as their own guest."""
    match = snapshot.match
    if match.status != "playing" or match.host_id == caller.id:
        return
    if Seat.objects.filter(match=match.id, player=caller.id, barred=True).exists():
        raise Forbidden(REMOVED)


def _row_of(snapshot: Snapshot, number: int) -> QuerySet[Seat]:
    return Seat.objects.filter(match=snapshot.match.id, number=number)


def _check_may_sit(caller: Caller, snapshot: Snapshot) -> Membership | None:
    check_room_for_events(snapshot)
    league_id = snapshot.match.league_id
    return active_membership(caller, league_id) if league_id else None


def _seat_of(snapshot: Snapshot, player_id: UUID) -> SeatRow | None:
    return next((s for s in snapshot.seats if s.player and s.player.id == player_id), None)


def _free_seats(snapshot: Snapshot) -> list[int]:
    """The open seats or, if there are none and late arrivals may join, the next number."""
    match, count = snapshot.match, len(snapshot.seats)
    if match.is_over or match.table_id:
        return []
    room_for_one_more = match.late_arrivals and count + 1 in snapshot.referee.game.seats
    open_seats = [seat.number for seat in snapshot.seats if seat.status == "open"]
    return open_seats or ([count] if room_for_one_more else [])


def _free_seat(snapshot: Snapshot, named: int | None) -> int:
    free = _free_seats(snapshot)
    if not free:
        raise NoSeat("This match has no seat to be had. Watch it, or create another.")
    if named is not None and named not in free:
        raise NoSeat(f"Seat {named} is not open. Leave out seat to take one that is.")
    return free[0] if named is None else named


def _sit_down(
    snapshot: Snapshot, number: int, player_id: UUID, membership: Membership | None
) -> None:
    sitter = {"status": Seat.Status.IN, "player_id": player_id, "membership": membership}
    if number < len(snapshot.seats):
        Seat.objects.filter(match=snapshot.match.id, number=number).update(**sitter)
    else:
        Seat.objects.create(match_id=snapshot.match.id, number=number, **sitter)
