"""Claim codes, which bind a membership and its results to the account that presents one.

A claim moves seats and hosting within one league, and nothing else. No account is opened to
another, so an organiser who presents a code gains only what they could see already.
"""

import hashlib
from textwrap import wrap

from games.leagues.corrections import log
from games.leagues.members.locks import hand_over, lock_members, seats_of, shares_a_table
from games.leagues.members.merges import merge
from games.leagues.members.services import check_not_merged
from games.leagues.problems import MembershipConflict
from games.models import Correction, League, Match, Membership
from games.models.codes import as_stored, new_code
from players.models import Player

#: About 59 bits: too many to find from a stolen digest before the code is used.
CLAIM_CODE_LENGTH = 12


def new_claim_code() -> tuple[str, str]:
    """A code as it is shown, and its digest."""
    code = new_code(CLAIM_CODE_LENGTH)
    return "-".join(wrap(code, 4)), _digest(code)


def issue_claim_code(member: Membership, by: str) -> str:
    """The code, which cannot be had again. Any earlier one stops working."""
    code, digest = new_claim_code()
    with lock_members(member):
        check_not_merged(member)
        if member.status == Membership.Status.PENDING:
            raise MembershipConflict(f"{member} is waiting for approval. Approve them first.")
        member.claim_digest = digest
        member.save(update_fields=["claim_digest"])
        log(member.league_id, Correction.Kind.CLAIM_CODE, by, member=member)
    return code


def claim(league: League, account: Player, code: str) -> Membership | None:
    """The account's membership afterwards, or None if this is nobody's claim code."""
    claimed = league.memberships.filter(claim_digest=_digest(code)).first()
    if claimed is None:
        return None
    own = league.memberships.filter(player=account)
    with lock_members(claimed, *own.all()):
        if claimed.claim_digest != _digest(code):
            return None
        claimed.claim_digest = ""
        claimed.save(update_fields=["claim_digest"])
        log(league.id, Correction.Kind.CLAIM, "", member=claimed)
        return _bind(claimed, account, own.first())


def _bind(claimed: Membership, account: Player, own: Membership | None) -> Membership:
    if own == claimed:
        return claimed
    if shares_a_table(seats_of(claimed), account.id):
        raise MembershipConflict(
            "You have shared a table with the member whose code that is. Ask the organiser."
        )
    if own and own.status == Membership.Status.PENDING:
        own.delete()
    elif own and own.status == Membership.Status.MERGED:
        _set_aside(own)
    elif own:
        _set_aside(claimed)
        return merge(claimed, own, "", "A member presented the other's claim code.")
    _rebind(claimed, account)
    return claimed


def _set_aside(member: Membership) -> None:
    """Part it from any account, which undoing a merge would otherwise let back in."""
    if member.player.kind != Player.Kind.MEMBER:
        name = member.roster_name or "Former account"
        _rebind(member, Player.objects.create(name=name, kind=Player.Kind.MEMBER))


def _rebind(member: Membership, player: Player) -> None:
    former, seats = member.player, seats_of(member)
    member.player = player
    member.save(update_fields=["player"])
    Match.objects.filter(league=member.league_id, host=former).update(host=player)
    hand_over(seats, member)
    if former.kind == Player.Kind.MEMBER and not former.memberships.exists():
        former.delete()


def _digest(code: str) -> str:
    return hashlib.sha256(as_stored(code).encode()).hexdigest()
