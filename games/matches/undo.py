"""Taking back a slip of the finger at a table with real dice. No event is rewritten."""

from datetime import timedelta
from uuid import UUID

import msgspec
from django.utils import timezone

from games import followers
from games.matches.change import Change, advance
from games.matches.event_log import every_step
from games.matches.league_terms import is_at_stake
from games.matches.problems import NotOver, check_playing, check_room_for_events, check_version
from games.matches.snapshots import Snapshot, check_may_read, read_match
from games.matches.store.row_lock import commit, row_lock
from games.models import Event, Match, MatchReview, Roll, Round, Seat, SeatReview, UndoPoint
from games.rules.events import Undone
from games.rules.referee import AnyPosition, Position, Step
from games.rules.refusals import WrongMove
from games.rules.replay import Played, standing_steps
from players.core.caller import Caller
from players.core.problems import Busy, Conflict, Forbidden

TIME_TO_REOPEN = timedelta(minutes=10)
WHO_MAY = "Only the host takes back a move; or, if nothing is at stake, the seat that made it."
#: How many undo points one replay rebuilds.
REBUILT = 200


class CannotReopen(Conflict):
    code = "cannot_reopen"


def undo(
    caller: Caller, match_id: UUID, versions: frozenset[int] | None = None, reopen: bool = False
) -> Change:
    """Take back a running match's last move or, with `reopen`, the move that ended a match."""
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
            _check_ended_by_a_move(point)
        _check_may_take_back(caller, snapshot, point)
        kind = Position[snapshot.referee.game.state_type]  # type: ignore[name-defined]
        position: AnyPosition = msgspec.convert(point.position, kind)
        if reopen:
            _withdraw_result(snapshot, position)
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
        caller.check_scope("manage")
        if not match.host_keeps_score:
            raise Forbidden("Only a scorekeeper takes back a move of a match that counts.")
    elif match.host_id != caller.id and (at_stake or not snapshot.seats_held_by(caller.id)):
        raise Forbidden(WHO_MAY)
    check_version(snapshot, versions)
    if reopen:
        _check_just_ended(snapshot)
    else:
        check_playing(snapshot)
    check_room_for_events(snapshot)
    if match.dice != "real":
        raise WrongMove("Only a match with real dice has undo. The server's dice stand.")


def _check_may_take_back(caller: Caller, snapshot: Snapshot, point: UndoPoint) -> None:
    if (seat := point.seat) is None:
        raise WrongMove("There is no move to take back. Undo stops at an arrival or a removal.")
    if snapshot.match.host_id != caller.id:
        first = Event.objects.get(match=snapshot.match.id, number=point.first)
        if seat not in snapshot.seats_held_by(caller.id) or first.data.get("by_host"):
            raise Forbidden(WHO_MAY)
    erased = Seat.objects.filter(match=snapshot.match.id).exclude(player__erased_at=None)
    if erased.filter(number=seat).exists():
        raise WrongMove(f"Seat {seat}'s player has been erased, and cannot return. Play on.")


def _check_just_ended(snapshot: Snapshot) -> None:
    match = snapshot.match
    if match.finished_at is None:
        raise NotOver("The match has not ended, so there is nothing to reopen.")
    if match.status != "finished" or snapshot.position is None:
        raise CannotReopen("No move ended this match, so there is none to take back.")
    if match.voided:
        raise CannotReopen("This result has been voided or amended, and is the league's to change.")
    if timezone.now() - match.finished_at > TIME_TO_REOPEN:
        raise CannotReopen("The match ended more than ten minutes ago, and its result stands.")
    rematches = Match.objects.filter(rematch_of=match.id)
    if rematches.filter(seats__place=1).exists():
        raise CannotReopen("This match has had its rematch, and its result stands.")
    if rematches.filter(finished_at=None).exists():
        raise CannotReopen("This match has a rematch under way. Call that off first.")


def _check_ended_by_a_move(point: UndoPoint) -> None:
    """A `finish` or a removal is no move. Nor is the leave of a seat that forfeited by idling."""
    idled = Event.objects.filter(match=point.match_id, number=point.first - 1, type="idled")
    if point.seat is None or idled.exists():
        raise CannotReopen("No move ended this match, so there is none to take back.")


def _withdraw_result(snapshot: Snapshot, position: AnyPosition) -> None:
    """Check that the match may go on, and drop its review. The caller has locked its league."""
    match = snapshot.match
    playing_on = Seat.objects.filter(match=match.id, number__in=position.state.seats_in)
    if playing_on.exclude(player__erased_at=None).exists():
        raise CannotReopen("One of its players has been erased, so it cannot go on.")
    if match.league_id:
        followers.check_may_take_back(match.id)
    MatchReview.objects.filter(match=match.id).delete()
    SeatReview.objects.filter(seat__match=match.id).delete()


def _points_from_the_log(snapshot: Snapshot) -> list[UndoPoint]:
    """Rebuild undo points. A match drops them when it ends, and release 1.0 stored none."""
    played = standing_steps(every_step(snapshot))
    pairs = zip([None, *played], played, strict=False)
    return [_point(snapshot.match.id, *pair) for pair in list(pairs)[-REBUILT:]]


def _point(match_id: UUID, before: Played | None, step: Played) -> UndoPoint:
    point = UndoPoint(match_id=match_id, first=step.first, last=step.last)
    if before and (seat := step.events[0].mover()) is not None:
        point.seat, point.position = seat, before.position
    return point
