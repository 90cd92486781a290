"""Taking back a slip of the finger at a table with real dice. No event is rewritten."""

from uuid import UUID

import msgspec

from games.models import Roll, Round, Seat, UndoPoint
from games.play.change import Change, advance
from games.play.problems import check_playing, check_room_for_events, check_version
from games.play.store.row_lock import commit, row_lock
from games.rules.events import Undone
from games.rules.referee import AnyPosition, Position, Step
from games.rules.refusals import WrongMove
from games.rules.replay import Played, standing_steps, steps
from games.snapshots.log import as_events, log_of, read_logged
from games.snapshots.reading import check_may_read, read_match
from games.snapshots.snapshot import Snapshot
from games.strategy.pausing import with_pauses
from players.core.db.retries import give_back_the_connection
from players.core.problems import Busy, Forbidden
from players.tokens import Caller

WHO_MAY = "Only the host takes back a move; or, if the match is not ranked, the seat that made it."
#: How many undo points one replay restores, and how many events it reads at a time.
REBUILT, EVENTS_AT_A_TIME = 200, 1000


def undo(caller: Caller, match_id: UUID, versions: frozenset[int] | None = None) -> Change:
    seen = check_may_read(read_match(match_id), caller)
    _check_may_undo(caller, seen, versions)
    points = UndoPoint.objects.filter(match=match_id).order_by("-first")
    rebuilt = [] if points.exists() else _points_from_the_log(seen)
    with row_lock(match_id):
        snapshot = read_match(match_id)
        _check_may_undo(caller, snapshot, versions)
        if snapshot.match.version == seen.match.version:
            UndoPoint.objects.bulk_create(rebuilt)
        if (point := points.first()) is None:
            raise Busy("Another move has just been taken back. Look at the match, and try again.")
        _check_may_take_back(caller, snapshot, point.seat)
        kind = Position[snapshot.referee.game.state_type]  # type: ignore[name-defined]
        position: AnyPosition = msgspec.convert(point.position, kind)
        Roll.objects.filter(match=match_id, number__gt=position.rolls).delete()
        rounds = Round.objects.filter(match=match_id, number__gte=position.state.round)
        rounds.filter(first_event__gte=point.first).delete()
        rounds.filter(last_event__gte=point.first).update(last_event=None, outcome=None)
        points.filter(first=point.first).delete()
        return commit(advance(snapshot, Step(position, [Undone(point.first, point.last)])))


def _check_may_undo(caller: Caller, snapshot: Snapshot, versions: frozenset[int] | None) -> None:
    match = snapshot.match
    if match.ranked and match.scorekept and match.host_id == caller.id:
        if not match.host_keeps_score:
            raise Forbidden("Only a scorekeeper takes back a move of a ranked match.")
    elif match.host_id != caller.id and (match.ranked or not snapshot.seats_held_by(caller.id)):
        raise Forbidden(WHO_MAY)
    check_version(snapshot, versions)
    check_playing(snapshot)
    check_room_for_events(snapshot)
    if match.dice != "real":
        raise WrongMove("Only a match with real dice has undo. The server's dice stand.")


def _check_may_take_back(caller: Caller, snapshot: Snapshot, seat: int | None) -> None:
    if seat is None:
        raise WrongMove("There is no move to take back.")
    if snapshot.match.host_id != caller.id and seat not in snapshot.seats_held_by(caller.id):
        raise Forbidden(WHO_MAY)
    erased = Seat.objects.filter(match=snapshot.match.id).exclude(player__erased_at=None)
    if erased.filter(number=seat).exists():
        raise WrongMove(f"Seat {seat}'s player has been erased, and cannot return. Play on.")


def _points_from_the_log(snapshot: Snapshot) -> list[UndoPoint]:
    """For moves that release 1.0 stored, which have none."""
    match, referee = snapshot.match, snapshot.referee
    log = []
    for after in with_pauses(range(0, match.version, EVENTS_AT_A_TIME)):
        stretch = log_of(match.id, after, min(after + EVENTS_AT_A_TIME, match.version))
        log += as_events(referee.game, read_logged(stretch))
    give_back_the_connection()
    played = standing_steps(with_pauses(steps(referee, log)))
    pairs = zip([None, *played], played, strict=False)
    return [_point(match.id, *pair) for pair in list(pairs)[-REBUILT:]]


def _point(match_id: UUID, before: Played | None, step: Played) -> UndoPoint:
    point = UndoPoint(match_id=match_id, first=step.first, last=step.last)
    if before and (made := step.events[0].as_move()):
        point.seat, point.position = made[0], before.position
    return point
