"""Locking members to change them, what their status allows, and finding what is theirs."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL

from games.leagues.access import Actor, Power, check_may_change
from games.leagues.changes import LockedLeague, changing
from games.leagues.problems import MembershipConflict
from games.matches.handover import lock_tables
from games.models import Entrant, Membership, Seat

NEVER_PLAYED = Q(match__tournament__isnull=False, match__started_at=None)
FAMILY = """
    WITH RECURSIVE family (id) AS (
        SELECT %s::bigint
        UNION SELECT m.id FROM games_membership m JOIN family ON m.merged_into_id = family.id
    ) SELECT id FROM family
"""


@contextmanager
def lock_members(
    *members: Membership, by: Actor, power: Power = Power.MANAGE
) -> Iterator[LockedLeague]:
    """A transaction in which these members of one league are up to date, and nobody seats them."""
    with changing(members[0].league_id, by, power) as edit:
        refresh(*members)
        check_may_change(by, *members)
        lock_tables(edit.league_id, [member.player_id for member in members])
        yield edit


def refresh(*members: Membership) -> None:
    with_player = Membership.objects.select_related("player", "league")
    for member in members:
        try:
            member.refresh_from_db(from_queryset=with_player)
        except Membership.DoesNotExist:
            gone = "That member has just been declined or deleted. Look again."
            raise MembershipConflict(gone) from None
        if member.player.is_program:
            raise MembershipConflict(f"{member} is a league token, which can only be revoked.")


def check_not_merged(member: Membership) -> None:
    if member.merged_into:
        raise MembershipConflict(f"{member} has been merged into {member.merged_into}.")


def check_admitted(member: Membership) -> None:
    check_not_merged(member)
    if member.status == Membership.Status.PENDING:
        raise MembershipConflict(f"{member} is waiting for approval. Approve them first.")


def family_of(member: Membership) -> QuerySet[Membership]:
    """The membership, and those merged into it, directly or not."""
    return Membership.objects.filter(id__in=RawSQL(FAMILY, [member.id]))


def merged_into(member: Membership) -> list[Membership]:
    """The one that it was merged into, then the one that that was, and so on."""
    above = Membership.objects.filter(absorbed=member.id).select_related("player").first()
    return [above, *merged_into(above)] if above else []


def seats_of(member: Membership) -> QuerySet[Seat]:
    """Its own, and those of the memberships merged into it."""
    return Seat.objects.filter(player=member.player_id, membership__league=member.league_id)


def shares_a_table(seats: QuerySet[Seat], player_id: UUID) -> bool:
    """A tournament's match that never started proves nothing: one person may be drawn twice."""
    seats = seats.exclude(NEVER_PLAYED)
    return Seat.objects.filter(player=player_id, match__in=seats.values("match")).exists()


def entries_of(member: Membership) -> QuerySet[Entrant]:
    """Its own, and those of the memberships merged into it."""
    return Entrant.objects.filter(membership__in=family_of(member))
