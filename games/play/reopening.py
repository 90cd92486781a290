"""What it takes to undo the move that ended a match."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from games.models import Event, Match, MatchReview, Seat, SeatReview, UndoPoint
from games.play.problems import NotOver
from games.rules.referee import AnyPosition
from games.snapshots.snapshot import Snapshot
from players.core.problems import Conflict

TIME_TO_REOPEN = timedelta(minutes=10)


class CannotReopen(Conflict):
    code = "cannot_reopen"


def check_just_ended(snapshot: Snapshot) -> None:
    match = snapshot.match
    if match.finished_at is None:
        raise NotOver("The match has not ended, so there is nothing to reopen.")
    if match.status != "finished" or snapshot.position is None:
        raise CannotReopen("No move ended this match, so there is none to take back.")
    if match.voided:
        raise CannotReopen("This result has been voided or amended, and is the league's to change.")
    if timezone.now() - match.finished_at > TIME_TO_REOPEN:
        raise CannotReopen("The match ended more than ten minutes ago, and its result stands.")
    if Match.objects.filter(rematch_of=match.id).exists():
        raise CannotReopen("This match has had its rematch, and its result stands.")


def check_ended_by_a_move(point: UndoPoint) -> None:
    """Not by a `finish` or a removal; and a seat that idled has forfeited, not slipped."""
    idled = Event.objects.filter(match=point.match_id, number=point.first - 1, type="idled")
    if point.seat is None or idled.exists():
        raise CannotReopen("No move ended this match, so there is none to take back.")


def make_way(snapshot: Snapshot, position: AnyPosition) -> None:
    """Ask whatever rests on the result, and drop its review. The caller holds league and match."""
    match = snapshot.match
    playing_on = Seat.objects.filter(match=match.id, number__in=position.state.seats_in)
    if playing_on.exclude(player__erased_at=None).exists():
        raise CannotReopen("One of its players has been erased, so it cannot go on.")
    if match.league_id:
        for check in settings.REOPEN_CHECKS:
            import_string(check)(match.id)
    MatchReview.objects.filter(match=match.id).delete()
    SeatReview.objects.filter(seat__match=match.id).delete()
