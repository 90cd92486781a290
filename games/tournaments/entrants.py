"""Entering a tournament, and withdrawing from it."""

from collections.abc import Collection, Sequence
from uuid import UUID

from games.leagues.access import Actor, Power
from games.leagues.members.checks import checked_name
from games.leagues.members.memberships import enrol
from games.models import Entrant, Membership, Tournament
from games.models.tournament import MOST_ENTRANTS
from games.tournaments.changes import announce, check_not_over, discard_draft, publish, running
from games.tournaments.problems import TournamentConflict
from games.tournaments.progress import Progress, undefeated
from players.core.problems import Forbidden, Invalid, LimitReached, NotFound
from players.names import name_key

Status = Entrant.Status


def enter(tournament: Tournament, player_ids: Sequence[UUID], by: Actor) -> None:
    """Those who are in already stay so, and those who had withdrawn come back."""
    with running(tournament, by, _power_over(tournament, player_ids, by)):
        if _enter(tournament, player_ids):
            # An arrival ends nothing, and a whole room may be queueing for the league's lock.
            announce(tournament)


def withdraw(tournament: Tournament, player_id: UUID, by: Actor) -> None:
    """From the rounds still to be drawn. Their results stay, and so does a table they are at."""
    with running(tournament, by, _power_over(tournament, [player_id], by)):
        if not tournament.entrants.filter(player=player_id).exists():
            raise NotFound("They have not entered this tournament.")
        check_not_over(tournament)
        if take_off(tournament, [player_id]):
            publish(tournament)


def add_walk_in(tournament: Tournament, name: str, by: Actor) -> Membership:
    """Enter the member who has this name, or else a new member."""
    with running(tournament, by):
        name, league = checked_name(name), tournament.league
        found = league.memberships.listed().filter(player__erased_at=None).search(name)
        known = [m for m in found.select_related("player") if name_key(m.name) == name_key(name)]
        if len(known) > 1:
            raise Invalid.at("name", detail="Several members have that name. Tick the right one.")
        try:
            member = known[0] if known else enrol(league, name, by=by).member
            enter(tournament, [member.player_id], by)
        except Invalid:
            detail = "That member is suspended or waiting for approval. Approve them first."
            raise Invalid.at("name", detail=detail) from None
    return member


def take_off(tournament: Tournament, player_ids: Collection[UUID]) -> bool:
    """Withdraw them, under the league's lock. False if none of them was in."""
    leaving = tournament.entrants.filter(player__in=player_ids, status=Status.ACTIVE)
    if gone := leaving.update(status=Status.WITHDRAWN):
        discard_draft(tournament)
    return bool(gone)


def _power_over(tournament: Tournament, player_ids: Sequence[UUID], by: Actor) -> Power | None:
    """A member answers for themselves."""
    own = by.player_id
    if own is None or set(player_ids) != {own}:
        return Power.MANAGE
    if not Membership.objects.seatable().filter(league=tournament.league_id, player=own).exists():
        raise Forbidden("Only the league's active members play in its tournaments. Join it first.")
    return None


def _enter(tournament: Tournament, player_ids: Sequence[UUID]) -> bool:
    check_not_over(tournament)
    seatable = tournament.league.memberships.seatable().filter(player__in=player_ids)
    members = dict(seatable.values_list("player", "id"))
    for number, player_id in enumerate(player_ids):
        if player_id not in members:
            raise Invalid.at("players", number, detail="Give an active member.")
    progress = Progress.of(tournament)
    present = set(progress.players(progress.active))
    arriving = [each for each in dict.fromkeys(player_ids) if each not in present]
    if not arriving:
        return False
    # Someone who withdrew by mistake is no arrival, until a round starts without them.
    if progress.knockout and not set(arriving) <= set(progress.players([*undefeated(progress)])):
        raise TournamentConflict("The knockout has started, and takes no arrivals.")
    if len(progress.entrant_of.keys() | arriving) > MOST_ENTRANTS:
        raise LimitReached(f"A tournament has at most {MOST_ENTRANTS} entrants. Start another.")
    tournament.entrants.filter(player__in=arriving).update(status=Status.ACTIVE)
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, player_id=each, membership_id=members[each])
        for each in arriving
        if each not in progress.entrant_of
    )
    if progress.next_is_knockout:
        # They could join no later round.
        discard_draft(tournament)
    return True
