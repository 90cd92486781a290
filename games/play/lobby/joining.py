"""Taking a seat in a waiting match."""

import hmac
from dataclasses import dataclass
from uuid import UUID

from games.models import Match, Seat
from games.models.codes import as_stored
from games.play.change import Change
from games.play.league_terms import active_membership
from games.play.lobby.seating import PROGRAMS_NEVER_PLAY
from games.play.lobby.starting import start_if_full
from games.play.problems import NoSeat, check_room_for_events
from games.play.store.row_lock import locked
from games.rules.events import Joined
from games.snapshots.snapshot import Snapshot
from players.accounts import guest_of
from players.core.db.locks import lock_account
from players.core.problems import Forbidden, WrongCode
from players.tokens import Caller, is_program


@dataclass(frozen=True)
class JoinRequest:
    code: str | None = None
    seat: int | None = None
    guest: str | None = None
    reference: str | None = None


def join(caller: Caller, match_id: UUID, request: JoinRequest) -> Change:
    """Take the caller's invitation, or else an open seat."""
    with locked(match_id, caller, [caller.id]) as snapshot:
        lock_account(caller.id)
        invited = [] if request.guest else invitations(caller, snapshot, request.seat)
        if not invited:
            if not request.guest:
                _check_not_seated(snapshot, caller.id)
            _check_code(caller, snapshot, request.code)
        check_room_for_events(snapshot)
        league_id = snapshot.match.league_id
        membership = active_membership(caller, league_id) if league_id else None
        seats = Seat.objects.filter(match=match_id)
        if invited:
            seats.filter(number__in=invited).update(status=Seat.Status.IN)
            return start_if_full(match_id, [Joined(number) for number in invited])

        number = _open_seat(snapshot, request.seat)
        player_id = caller.id
        if not request.guest and is_program(caller.id):
            raise Forbidden(PROGRAMS_NEVER_PLAY)
        if request.guest:
            player_id, membership = guest_of(caller, request.guest, request.reference).id, None
            _check_not_seated(snapshot, player_id)
        seats.filter(number=number).update(
            status=Seat.Status.IN, player=player_id, membership=membership
        )
        return start_if_full(match_id, [Joined(number)])


def match_with_code(caller: Caller, code: str) -> UUID:
    waiting = Match.objects.readable_by(caller.id).filter(status=Match.Status.WAITING)
    with_code = waiting.exclude(join_code="").filter(join_code=as_stored(code))
    if found := with_code.values_list("id", flat=True).first():
        return found
    raise WrongCode("No match is waiting under that code. Check it with the host.")


def join_code(match_id: UUID) -> str | None:
    return Match.objects.values_list("join_code", flat=True).get(id=match_id) or None


def invitations(caller: Caller, snapshot: Snapshot, named: int | None = None) -> list[int]:
    return [
        seat.number
        for seat in snapshot.seats
        if snapshot.match.status == "waiting"
        and seat.status == "invited"
        and seat.account_id == caller.id
        and named in (None, seat.number)
    ]


def _check_not_seated(snapshot: Snapshot, player_id: UUID) -> None:
    if any(seat.player and seat.player.id == player_id for seat in snapshot.seats):
        raise NoSeat("Nobody sits twice, and that player has a seat in this match already.")


def _check_code(caller: Caller, snapshot: Snapshot, code: str | None) -> None:
    match = snapshot.match
    if match.listed or match.host_id == caller.id or not _open_seats(snapshot):
        return
    if code is None:
        raise Forbidden("You have no invitation, and an open seat needs the host's code.")
    if not hmac.compare_digest(as_stored(code).encode(), (join_code(match.id) or "").encode()):
        raise WrongCode("That is not this match's code. Check it with the host.")


def _open_seats(snapshot: Snapshot) -> list[int]:
    waiting = snapshot.match.status == "waiting"
    return [seat.number for seat in snapshot.seats if waiting and seat.status == "open"]


def _open_seat(snapshot: Snapshot, named: int | None) -> int:
    free = _open_seats(snapshot)
    if not free:
        raise NoSeat("This match has no seat to be had. Watch it, or create another.")
    if named is not None and named not in free:
        raise NoSeat(f"Seat {named} is not open. Leave out seat to take one that is.")
    return free[0] if named is None else named
