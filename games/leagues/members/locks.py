"""Locking memberships, and moving their seats from one player to another."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet

from games.leagues.problems import MembershipConflict
from games.models import League, Match, Membership, Seat
from games.models.match import OPEN
from games.play.store.league_lock import lock_league


@contextmanager
def lock_members(*members: Membership) -> Iterator[None]:
    """A transaction in which these members of one league are up to date, and nobody seats them."""
    league_id = members[0].league_id
    players = Membership.objects.filter(id__in=[member.id for member in members]).values("player")
    seated = Seat.objects.filter(player__in=players).values("match")
    theirs = Q(host__in=players) | Q(status__in=OPEN, id__in=seated)
    matches = Match.objects.filter(theirs, league=league_id).order_by("id")
    rows = matches.select_for_update(no_key=True).values_list("id")
    with transaction.atomic():
        # Matches before the league, as everywhere else, so that nothing deadlocks.
        list(rows.all())
        lock_league(league_id)
        list(rows.all())  # Any that they sat down in meanwhile.
        try:
            for member in members:
                member.refresh_from_db()
        except Membership.DoesNotExist:
            raise MembershipConflict("That member has just been declined. Look again.") from None
        yield


def seats_of(member: Membership) -> QuerySet[Seat]:
    """Its own, and those of the memberships merged into it."""
    return Seat.objects.filter(player=member.player_id, membership__league=member.league_id)


def family_of(member: Membership) -> list[int]:
    """Its id, and those of the memberships merged into it, directly or not."""
    return [member.id, *(id for other in member.absorbed.all() for id in family_of(other))]


def hand_over(seats: QuerySet[Seat], to: Membership) -> None:
    seats.update(player=to.player_id)
    League.objects.filter(id=to.league_id).update(revision=F("revision") + 1)


def shares_a_table(seats: QuerySet[Seat], player_id: UUID) -> bool:
    return Seat.objects.filter(player=player_id, match__in=seats.values("match")).exists()
