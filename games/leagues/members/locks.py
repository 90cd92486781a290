"""Locking members to change them, and finding what is theirs: seats and tournament entries."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import QuerySet

from games.leagues.access import Actor, Power, check_may_change
from games.leagues.changes import LockedLeague, changing
from games.leagues.problems import MembershipConflict
from games.matches.handover import hand_over_for_good, lock_tables
from games.models import Entrant, Membership, Seat, Tournament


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


def entries_of(member: Membership) -> QuerySet[Entrant]:
    """Its own, and those of the memberships merged into it."""
    return Entrant.objects.filter(membership__in=family_of(member))


def tournament_shared_by(one: Membership, other: Membership) -> Tournament | None:
    both = entries_of(one).filter(tournament__in=entries_of(other).values("tournament"))
    return Tournament.objects.filter(id__in=both.values("tournament")).first()


def hand_over_entries(member: Membership, to: Membership) -> None:
    entries_of(member).update(player=to.player_id)


def take_back_entries(member: Membership, holder: Membership) -> None:
    """On undoing a merge. A tournament's results stay together, those since the merge too."""
    theirs = entries_of(member).values("tournament")
    since = Seat.objects.filter(match__tournament__in=theirs, player=holder.player_id)
    hand_over_for_good(since, member)
    hand_over_entries(member, member)
