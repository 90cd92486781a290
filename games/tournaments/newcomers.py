"""Newcomers at a night's door: who asks to join, and who may be on the roster already.

Someone whom the organiser has ticked often scans the screen too, and joins by the league's code.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from games.leagues.access import Actor
from games.leagues.members.memberships import approve, member_of, rename_member
from games.leagues.members.merges import merge, plan_merge
from games.leagues.problems import MembershipConflict
from games.models import League, Membership, Tournament
from games.models.membership import LEAGUE_NAME
from games.tournaments.changes import changing_tournament
from games.tournaments.entrants import enter
from games.tournaments.progress import Progress
from players.models import Player
from players.name_search import SearchKey
from players.names import search_key

Status = Membership.Status


class Newcomer(NamedTuple):
    member: Membership
    #: Members with no account who have this name, and whom a merge would not refuse.
    namesakes: list[Membership]


def newcomers_to(league: League) -> list[Newcomer]:
    """Those about whom the organiser has something to decide, in the order that they joined."""
    joined = league.memberships.people().filter(player__erased_at=None).select_related("player")
    waiting = joined.filter(status=Status.PENDING)
    unnamed = joined.filter(status=Status.ACTIVE, roster_name="", player__kind=Player.Kind.ACCOUNT)
    members = list((waiting | unnamed).order_by("id"))
    found = namesakes_of(members)
    return [Newcomer(m, found[m.id]) for m in members if found[m.id] or m.status == Status.PENDING]


def namesakes_of(members: Iterable[Membership]) -> dict[int, list[Membership]]:
    """By membership. Someone with a name on the roster is known to the organiser, so has none."""
    found: dict[int, list[Membership]] = defaultdict(list)
    by_name: dict[tuple[int, str], list[Membership]] = defaultdict(list)
    for member in members:
        if member.has_account and not member.roster_name:
            by_name[member.league_id, search_key(member.name)].append(member)
    for unclaimed in _unclaimed(by_name):
        for member in by_name.get((unclaimed.league_id, search_key(unclaimed.name)), ()):
            if member.status == Status.PENDING or _may_merge(member, unclaimed):
                found[member.id].append(unclaimed)
    return found


def _unclaimed(names: Iterable[tuple[int, str]]) -> QuerySet[Membership]:
    leagues, keys = {league for league, _ in names}, {key for _, key in names}
    members = Membership.objects.seatable().filter(player__kind=Player.Kind.MEMBER)
    named = members.alias(key=SearchKey(LEAGUE_NAME)).filter(league__in=leagues, key__in=keys)
    return named.select_related("player").order_by("id")


def _may_merge(one: Membership, other: Membership) -> bool:
    try:
        plan_merge(one, other)
    except MembershipConflict:
        return False
    return True


def let_in(tournament: Tournament, player_id: UUID, by: Actor) -> Membership:
    """As someone new to the league. They go on its roster, so that nobody is asked again."""
    with changing_tournament(tournament, by):
        member = _admitted(tournament, player_id, by)
        if namesakes_of([member]):
            rename_member(member, member.name, by)
        _check_in(tournament, member, by)
    return member


def recognise(tournament: Tournament, player_id: UUID, as_id: UUID, by: Actor) -> Membership:
    """The newcomer's account takes over that member's results and seats."""
    with changing_tournament(tournament, by):
        known = member_of(tournament.league, as_id)
        if known.has_account:
            raise MembershipConflict(f"{known} has an account now. Look again.")
        member = merge(known, _admitted(tournament, player_id, by), by, "Recognised at a night.")
        _check_in(tournament, member, by)
    return member


def _admitted(tournament: Tournament, player_id: UUID, by: Actor) -> Membership:
    member = member_of(tournament.league, player_id)
    if member.status == Status.PENDING:
        approve(member, by)
    return member


def _check_in(tournament: Tournament, member: Membership, by: Actor) -> None:
    """Unless it is too late, or they have been here and gone."""
    tournament.refresh_from_db()
    progress = Progress.of(tournament)
    if progress.takes_entrants and member.player_id not in progress.entrant_of:
        enter(tournament, [member.player_id], by)
