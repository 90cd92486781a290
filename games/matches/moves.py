"""Making a move: whose turn, the rules, save, publish."""

from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from django.db import IntegrityError
from msgspec.structs import replace

from games.matches.bots import leaves_only_bots, prepare_bots
from games.matches.change import Change, advance, append_or_end
from games.matches.league_terms import (
    check_may_leave_for,
    check_may_report_dice,
    forfeits_for_another,
    ranked_as_seated,
)
from games.matches.movers import seat_to_move, seats_of
from games.matches.problems import check_playing, check_room_for_events, check_version
from games.matches.removals import log_removal
from games.matches.snapshots import SeatRow, Snapshot, check_may_read
from games.matches.store import sql
from games.matches.store.row_lock import row_lock, write_with_result
from games.rules.events import Freed, Left, TurnEnded
from games.rules.moves import Leave, Move, Penalty, Roll
from games.rules.referee import Step
from games.rules.refusals import WrongMove
from games.rules.seating import with_entry
from games.rules.value import Seats
from players.core.api.answers import Answer
from players.core.caller import Caller
from players.core.problems import Invalid, RequestInProgress
from players.idempotency import STILL_RUNNING, Attempt


@dataclass(frozen=True, slots=True)
class MoveRequest:
    match_id: UUID
    caller: Caller
    move: Move
    seat: int | None = None
    #: The versions that the caller expects the match to be at, if it cares.
    versions: frozenset[int] | None = None
    attempt: Attempt | None = None
    #: After a keep, throw the dice that are left.
    then_roll: bool = False


def make_move(request: MoveRequest, already_read: sql.Row | None = None) -> Answer:
    """Try without a lock, which nearly always works; if another move got in first, queue."""
    if already_read:
        found = sql.found_in(already_read, request.attempt)
    else:
        found = sql.read(request.match_id, request.attempt)
    if isinstance(found, Answer):
        return found
    change = decide(check_may_read(found, request.caller), request)
    if not change.gives_a_result_to and _seat_forfeited(change, request) is None:
        # An IntegrityError is the same key, stored since the read. The next read will find it.
        with suppress(IntegrityError):
            if answer := _written(change, request):
                return answer
    try:
        return _move_under_lock(request, change.gives_a_result_to)
    except IntegrityError:
        if request.attempt is None:
            raise
        raise RequestInProgress(STILL_RUNNING) from None


def _move_under_lock(request: MoveRequest, league_id: int | None) -> Answer:
    """Only the move that gives a league its result waits for the league."""
    with row_lock(request.match_id, league_id):
        found = sql.read(request.match_id, request.attempt)
        if isinstance(found, Answer):
            return found
        change = decide(check_may_read(found, request.caller), request)
        if league_id or not change.gives_a_result_to:
            answer = _written(change, request)
            assert answer is not None, "Nobody can get in first under the lock."
            if (seat := _seat_forfeited(change, request)) is not None:
                log_removal(request.caller, found, seat, "A scorekeeper left for them.")
            return answer
    return _move_under_lock(request, change.gives_a_result_to)


def _seat_forfeited(change: Change, request: MoveRequest) -> int | None:
    """Someone else's seat, which this move gives up in a running match that counts."""
    left, before = change.events[0], change.before
    if isinstance(left, Left) and before.match.status == "playing":
        return left.seat if forfeits_for_another(request.caller, before, left.seat) else None
    return None


def _written(change: Change, request: MoveRequest) -> Answer | None:
    answer = change.answer()
    answered = (request.attempt, answer) if request.attempt else None
    return answer if write_with_result(change, answered) else None


def decide(snapshot: Snapshot, request: MoveRequest) -> Change:
    """What the move does, or why it is refused, in the order that the API promises."""
    move, referee = request.move, snapshot.referee
    if isinstance(move, Penalty) and (held := _hosts_target(snapshot, request)):
        move = replace(move, by_host=True)
    else:
        held = seats_of(request.caller, snapshot, request.seat)
    if move.in_turn:
        check_version(snapshot, request.versions)
    leaving = isinstance(move, Leave)
    if leaving and snapshot.match.status == "waiting":
        left = Left(seat_to_move(snapshot, move, held, request.seat))
        check_may_leave_for(request.caller, snapshot, left.seat)
        return _stand_up(snapshot, left) if snapshot.match.table_id else vacate(snapshot, left)
    check_playing(snapshot)
    referee.check_belongs(move)
    seat = seat_to_move(snapshot, move, held, request.seat)
    if leaving:
        check_may_leave_for(request.caller, snapshot, seat)
    else:
        check_room_for_events(snapshot)
    assert snapshot.position is not None
    prepare_bots(snapshot)
    if leaving and leaves_only_bots(snapshot, seat):
        return advance(snapshot, referee.desert(snapshot.position, seat))
    if leaving and _is_removal(request.caller, snapshot, seat):
        return advance(snapshot, referee.leave(snapshot.position, Left(seat, removed=True)))
    if isinstance(move, Roll):
        check_may_report_dice(request.caller, snapshot)
    step = referee.play(snapshot.position, seat, move)
    return advance(snapshot, _then_rolled(snapshot, step, seat) if request.then_roll else step)


def _is_removal(caller: Caller, snapshot: Snapshot, seat: int) -> bool:
    """A scorekeeper speaks for a member with no account, and for everyone who throws real dice."""
    player = snapshot.seats[seat].player
    speaks_for_them = snapshot.match.dice == "real" or not player or player.kind == "member"
    return not speaks_for_them and forfeits_for_another(caller, snapshot, seat)


def _hosts_target(snapshot: Snapshot, request: MoveRequest) -> Seats:
    """The seat that is named, if the caller is the host and does not hold it."""
    caller, seat = request.caller, request.seat
    if snapshot.match.host_id != caller.id or seat is None:
        return ()
    return () if seat in snapshot.seats_moved_by(caller) else (seat,)


def _then_rolled(snapshot: Snapshot, step: Step, seat: int) -> Step:
    if snapshot.match.dice == "real":
        raise Invalid.at("then_roll", detail="Real dice are thrown at the table. Roll with faces.")
    if any(isinstance(event, TurnEnded) for event in step.events):
        return step
    position, thrown = snapshot.referee.play(step.position, seat, Roll())
    return Step(position, [*step.events, *thrown])


def _stand_up(snapshot: Snapshot, left: Left) -> Change:
    """At a tournament's table the seat stays theirs, until they are marked absent."""
    seat = snapshot.seats[left.seat]
    if seat.status == "invited":
        raise WrongMove("The draw gave you this seat. Ask a scorekeeper to mark you absent.")
    seats = with_entry(snapshot.seats, left.seat, replace(seat, status="invited"))
    return append_or_end(snapshot, [left], replace(snapshot, seats=seats))


def vacate(snapshot: Snapshot, event: Left | Freed) -> Change:
    """Open again the seat of a waiting match that `event` names."""
    seats = with_entry(snapshot.seats, event.seat, SeatRow(event.seat, "open", None, None, None))
    return append_or_end(snapshot, [event], ranked_as_seated(replace(snapshot, seats=seats)))
