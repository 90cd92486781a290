"""A member's entries in tournaments, which go wherever their seats go."""

from django.db.models import QuerySet

from games.leagues.members.locks import family_of
from games.models import Entrant, Membership, Seat, Tournament
from games.play.handover import hand_over_for_good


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
