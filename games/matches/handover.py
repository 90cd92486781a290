"""Passing a member's seats and hosting to another player, and taking them off waiting matches.

The caller holds the league's lock.
"""

from collections.abc import Collection
from uuid import UUID

from django.db.models import Min, Q, QuerySet

from games.matches.early_ends import stop
from games.matches.moves import vacate
from games.matches.snapshots import read_match
from games.matches.store.league_changes import Moved
from games.matches.store.row_lock import commit, row_lock
from games.models import Match, Membership, Seat
from games.models.match import OPEN
from games.rules.events import Freed
from players.core.db.locks import lock_players


def lock_tables(league_id: int, players: Collection[UUID]) -> None:
    """These players, and then the league's unfinished matches that they host or sit in."""
    lock_players(players)
    seated = Seat.objects.filter(player__in=players).values("match")
    theirs = Q(host__in=players) | Q(id__in=seated)
    matches = Match.objects.filter(theirs, league=league_id, status__in=OPEN).order_by("id")
    list(matches.select_for_update(no_key=True).values_list("id"))


def results_moved(league_id: int, player_id: UUID, to: UUID | None = None) -> Moved | None:
    """What it does to the league's figures if this player's results pass `to` another."""
    counted = Match.objects.counted().filter(Q(ranked=True) | ~Q(tournament=None), league=league_id)
    seats = Seat.objects.filter(player__in=[player_id, to], match__in=counted)
    firsts = dict(seats.values_list("player").annotate(Min("match__played_at")))
    if player_id not in firsts:
        return None
    if to is None or to in firsts:
        return Moved(firsts[player_id])
    return Moved(firsts[player_id], player_id, to)


def hand_over(seats: QuerySet[Seat], to: Membership) -> None:
    seats.update(player=to.player_id)


def hand_over_for_good(seats: QuerySet[Seat], to: Membership) -> None:
    """As if they had been taken under that membership, so that no undoing moves them again."""
    seats.update(player=to.player_id, membership=to)


def open_seats(seats: QuerySet[Seat]) -> None:
    """In matches that never started."""
    seats.update(status=Seat.Status.OPEN, player=None, membership=None)


def hand_over_hosting(former: UUID, to: Membership, *, finished_too: bool) -> None:
    hosted = Match.objects.filter(league=to.league_id, host=former)
    (hosted if finished_too else hosted.filter(status__in=OPEN)).update(host=to.player_id)


def leave_waiting_matches(member: Membership) -> None:
    """Call off those that they host, and open their seats in the others.

    A tournament takes them off its own tables, when it hears that the members have changed.
    """
    waiting = Match.objects.filter(league=member.league_id, status=Match.Status.WAITING)
    for match_id in waiting.filter(host=member.player_id).values_list("id", flat=True):
        with row_lock(match_id):
            commit(stop(read_match(match_id), "called_off"))
    for seat in Seat.objects.filter(player=member.player_id, match__in=waiting.filter(table=None)):
        with row_lock(seat.match_id):
            commit(vacate(read_match(seat.match_id), Freed(seat.number)))
