"""Locking members to change them, and finding what is theirs."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import QuerySet

from games.leagues.changes import LeagueEdit, changing
from games.leagues.permissions import OPERATOR, By, Power, check_may_change
from games.leagues.problems import MembershipConflict
from games.models import Membership, Seat
from games.play.handover import lock_tables


@contextmanager
def lock_members(
    *members: Membership, by: By = OPERATOR, power: Power = Power.MANAGE
) -> Iterator[LeagueEdit]:
    """A transaction in which these members of one league are up to date, and nobody seats them."""
    with changing(members[0].league_id, by, power) as edit:
        refresh(*members)
        check_may_change(by, *members)
        lock_tables(edit.league_id, [member.player_id for member in members])
        yield edit


def refresh(*members: Membership) -> None:
    for member in members:
        try:
            member.refresh_from_db()
        except Membership.DoesNotExist:
            gone = "That member has just been declined or deleted. Look again."
            raise MembershipConflict(gone) from None
        if member.player.is_program:
            raise MembershipConflict(f"{member} is a league token, which can only be revoked.")


def seats_of(member: Membership) -> QuerySet[Seat]:
    """Its own, and those of the memberships merged into it."""
    return Seat.objects.filter(player=member.player_id, membership__league=member.league_id)


def family_of(member: Membership) -> list[int]:
    """Its id, and those of the memberships merged into it, directly or not."""
    return [member.id, *(id for other in member.absorbed.all() for id in family_of(other))]


def merged_into(member: Membership) -> list[Membership]:
    """The one that it was merged into, then the one that that was, and so on."""
    above = Membership.objects.filter(absorbed=member.id).select_related("player").first()
    return [above, *merged_into(above)] if above else []


def shares_a_table(seats: QuerySet[Seat], player_id: UUID) -> bool:
    return Seat.objects.filter(player=player_id, match__in=seats.values("match")).exists()
