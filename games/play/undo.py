"""Taking back a slip of the finger at a table with real dice. No event is rewritten."""

from uuid import UUID

import msgspec

from games.models import Roll, Round, Seat, UndoPoint
from games.play import reopening
from games.play.change import Change, advance
from games.play.league_terms import is_at_stake
from games.play.problems import check_playing, check_room_for_events, check_version
from games.play.replaying import every_step
from games.play.store.row_lock import commit, row_lock
from games.rules.events import Undone
from games.rules.referee import AnyPosition, Position, Step
from games.rules.refusals import WrongMove
from games.rules.replay import Played, standing_steps
from games.snapshots.reading import check_may_read, read_match
from games.snapshots.snapshot import Snapshot
from players.core.problems import Busy, Forbidden
from players.tokens import Caller

WHO_MAY = "Only the host takes back a move; or, if nothing is at stake, the seat that made it."
#: How many undo points one replay restores.
REBUILT = 200


def undo(
    caller: Caller, match_id: UUID, versions: frozenset[int] | None = None, reopen: bool = False
) -> Change:
    """The last move of a running match; or, with `reopen`, the one that ended it."""
    seen = check_may_read(read_match(match_id), caller)
    _check_may_undo(caller, seen, versions, reopen)
    points = UndoPoint.objects.filter(match=match_id).order_by("-first")
    rebuilt = [] if points.exists() else _points_from_the_log(seen)
    with row_lock(match_id, seen.match.league_id if reopen else None):
        snapshot = read_match(match_id)
        _check_may_undo(caller, snapshot, versions, reopen)
        if snapshot.match.version == seen.match.version:
            UndoPoint.objects.bulk_create(rebuilt)
        if (point := points.first()) is None:
            raise Busy("Another move has just been taken back. Look at the match, and try again.")
        if reopen:
            reopening.check_ended_by_a_move(point)
        _check_may_take_back(caller, snapshot, point.seat)
        kind = Position[snapshot.referee.game.state_type]  # type: ignore[name-defined]
        position: AnyPosition = msgspec.convert(point.position, kind)
        if reopen:
            reopening.make_way(snapshot, position)
        Roll.objects.filter(match=match_id, number__gt=position.rolls).delete()
        rounds = Round.objects.filter(match=match_id, number__gte=position.state.round)
        rounds.filter(first_event__gte=point.first).delete()
        rounds.filter(last_event__gte=point.first).update(last_event=None, outcome=None)
        points.filter(first=point.first).delete()
        return commit(advance(snapshot, Step(position, [Undone(point.first, point.last)])))


def _check_may_undo(
    caller: Caller, snapshot: Snapshot, versions: frozenset[int] | None, reopen: bool
) -> None:
    match = snapshot.match
    at_stake = is_at_stake(match)
    if at_stake and match.scorekept and match.host_id == caller.id:
        if not match.host_keeps_score:
            raise Forbidden("Only a scorekeeper takes back a move of a match that counts.")
    elif match.host_id != caller.id and (at_stake or not snapshot.seats_held_by(caller.id)):
        raise Forbidden(WHO_MAY)
    check_version(snapshot, versions)
    reopening.check_just_ended(snapshot) if reopen else check_playing(snapshot)
    check_room_for_events(snapshot)
    if match.dice != "real":
        raise WrongMove("Only a match with real dice has undo. The server's dice stand.")


def _check_may_take_back(caller: Caller, snapshot: Snapshot, seat: int | None) -> None:
    if seat is None:
        raise WrongMove("There is no move to take back. Undo stops at an arrival or a removal.")
    if snapshot.match.host_id != caller.id and seat not in snapshot.seats_held_by(caller.id):
        raise Forbidden(WHO_MAY)
    erased = Seat.objects.filter(match=snapshot.match.id).exclude(player__erased_at=None)
    if erased.filter(number=seat).exists():
        raise WrongMove(f"Seat {seat}'s player has been erased, and cannot return. Play on.")


def _points_from_the_log(snapshot: Snapshot) -> list[UndoPoint]:
    """For moves that have none: those of a match that was reopened, or that release 1.0 stored."""
    played = standing_steps(every_step(snapshot))
    pairs = zip([None, *played], played, strict=False)
    return [_point(snapshot.match.id, *pair) for pair in list(pairs)[-REBUILT:]]


def _point(match_id: UUID, before: Played | None, step: Played) -> UndoPoint:
    point = UndoPoint(match_id=match_id, first=step.first, last=step.last)
    if before and (seat := step.events[0].mover()) is not None:
        point.seat, point.position = seat, before.position
    return point
