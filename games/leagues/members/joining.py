"""Getting into a league with a code."""

import hmac

from django.db import transaction

from games.leagues.members.claims import claim
from games.leagues.problems import NO_SUCH_LEAGUE, MembershipConflict, NoLeagueWithThatCode
from games.models import League, Membership
from games.models.codes import as_stored
from games.play.store.league_lock import lock_league
from players.core.problems import WrongCode
from players.models import Player
from players.tokens import Caller


def join_league(caller: Caller, slug: str, code: str) -> Membership:
    """With its join code or a claim code. Joining again changes nothing, a suspension included."""
    if league := League.objects.filter(slug=slug).first():
        if hmac.compare_digest(as_stored(code).encode(), league.join_code.encode()):
            return _admit(league, caller)
        if member := claim(league, Player.objects.get(id=caller.id), code):
            return member
    if League.objects.readable_by(caller.id).filter(slug=slug).exists():
        raise WrongCode("That code is wrong, used or renewed. Ask the organiser for another.")
    raise NoLeagueWithThatCode(NO_SUCH_LEAGUE)


@transaction.atomic
def _admit(league: League, caller: Caller) -> Membership:
    lock_league(league.id)
    status = Membership.Status.PENDING if league.needs_approval else Membership.Status.ACTIVE
    member, _ = league.memberships.get_or_create(player_id=caller.id, defaults={"status": status})
    if member.status == Membership.Status.MERGED:
        raise MembershipConflict(
            "This account's membership was merged into another. Ask the organiser for a claim code."
        )
    return member
