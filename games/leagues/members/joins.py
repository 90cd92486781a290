"""Getting into a league with a code."""

import hmac

from games.leagues.access import Actor, visible_leagues
from games.leagues.changes import changing
from games.leagues.members.claims import claim
from games.leagues.problems import NO_SUCH_LEAGUE, MembershipConflict, NoLeagueWithThatCode
from games.models import League, Membership
from players.codes import as_stored
from players.core.db.locks import lock_account
from players.core.problems import Forbidden, WrongCode
from players.models import Player
from players.tokens import Caller


def join_league(caller: Caller, slug: str, code: str) -> Membership:
    """With its join code or a claim code. Joining again changes nothing, a suspension included."""
    account = Player.objects.get(id=caller.id)
    if account.is_program:
        raise Forbidden("A league token joins no league and claims nobody. Use a player's token.")
    if league := League.objects.filter(slug=slug).first():
        if hmac.compare_digest(as_stored(code).encode(), league.join_code.encode()):
            return _admit(league, caller)
        if member := claim(league, caller, account, code):
            return member
    if visible_leagues(caller.id).filter(slug=slug).exists():
        raise WrongCode("That code is wrong, used or renewed. Ask the organiser for another.")
    raise NoLeagueWithThatCode(NO_SUCH_LEAGUE)


def _admit(league: League, caller: Caller) -> Membership:
    status = Membership.Status.PENDING if league.needs_approval else Membership.Status.ACTIVE
    with changing(league.id, Actor.of_caller(caller), power=None) as edit:
        lock_account(caller.id)
        member, is_new = league.memberships.get_or_create(
            player_id=caller.id, defaults={"status": status}
        )
        if is_new:
            edit.announce("members")
    if member.status == Membership.Status.MERGED:
        raise MembershipConflict(
            "This account's membership was merged into another. Ask the organiser for a claim code."
        )
    return member
