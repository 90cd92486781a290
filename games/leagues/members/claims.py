"""Claim codes, which bind a membership and its results to the account that presents one.

A claim moves seats and hosting within one league, and nothing else. No account is opened to
another, so an organiser who presents a code gains only what they could see already.
"""

import hashlib
from textwrap import wrap

from games.leagues.access import Actor
from games.leagues.changes import LockedLeague, changing
from games.leagues.members.checks import check_admitted
from games.leagues.members.locks import hand_over_entries, lock_members, seats_of, shares_a_table
from games.leagues.members.merges import carry_out, plan_merge
from games.leagues.problems import MembershipConflict
from games.matches.handover import hand_over, hand_over_hosting, lock_tables
from games.models import Correction, League, Membership
from players.codes import as_stored, new_code
from players.core.caller import Caller
from players.core.db.locks import lock_account
from players.models import Player

#: About 59 bits: too many to find from a stolen digest before the code is used.
CLAIM_CODE_LENGTH = 12


def new_claim_code() -> tuple[str, str]:
    """A code as it is shown, and its digest."""
    code = new_code(CLAIM_CODE_LENGTH)
    return "-".join(wrap(code, 4)), _digest(code)


def issue_claim_code(member: Membership, by: Actor) -> str:
    """The code, which cannot be had again. Any earlier one stops working."""
    with lock_members(member, by=by) as edit:
        check_admitted(member)
        return give_claim_code(edit, member)


def give_claim_code(edit: LockedLeague, member: Membership) -> str:
    code, member.claim_digest = new_claim_code()
    member.save(update_fields=["claim_digest"])
    edit.log(Correction.Kind.CLAIM_CODE, member=member)
    return code


def claim(league: League, caller: Caller, account: Player, code: str) -> Membership | None:
    """The account's membership afterwards, or None if this is nobody's claim code."""
    waiting = league.memberships.filter(claim_digest=_digest(code))
    if not waiting.exists():
        return None
    caller.check_scope()
    with changing(league.id, Actor(), power=None) as edit:
        if (claimed := waiting.first()) is None:
            return None
        lock_account(account.id, [claimed.player_id])
        lock_tables(league.id, [account.id, claimed.player_id])
        claimed.claim_digest = ""
        claimed.save(update_fields=["claim_digest"])
        edit.log(Correction.Kind.CLAIM, member=claimed)
        member = _bind(edit, claimed, account)
        edit.announce("members")
    return member


def _bind(edit: LockedLeague, claimed: Membership, account: Player) -> Membership:
    own = Membership.objects.filter(league=claimed.league_id, player=account).first()
    if own == claimed:
        return claimed
    if shares_a_table(seats_of(claimed), account.id):
        raise MembershipConflict(
            "You have shared a table with the member whose code that is. Ask the organiser."
        )
    if claimed.manages:
        edit.log(Correction.Kind.UNMANAGER, note="Another account claimed them.", member=claimed)
    if own and own.status == Membership.Status.PENDING:
        own.delete()
    elif own and own.status == Membership.Status.MERGED:
        _set_aside(own)
    elif own:
        if own.manages and _was_issued_by_a_token(claimed):
            raise MembershipConflict(
                "That would merge a member into a manager. Ask the organiser for a new code."
            )
        _set_aside(claimed)
        reason = "A member presented the other's claim code."
        return carry_out(edit, plan_merge(claimed, own), reason)
    _rebind(claimed, account)
    return claimed


def _was_issued_by_a_token(member: Membership) -> bool:
    issued = member.corrections.filter(kind=Correction.Kind.CLAIM_CODE).first()
    return bool(issued and issued.by_player_id)


def _set_aside(member: Membership) -> None:
    """Part it from any account, which undoing a merge would otherwise let back in."""
    if member.player.kind != Player.Kind.MEMBER:
        name = member.roster_name or "Former account"
        _rebind(member, Player.objects.create(name=name, kind=Player.Kind.MEMBER))


def _rebind(member: Membership, player: Player) -> None:
    former, seats = member.player, seats_of(member)
    member.player, member.manages = player, False
    member.save(update_fields=["player", "manages"])
    hand_over_hosting(former.id, member, finished_too=True)
    hand_over(seats, member)
    if not member.merged_into_id:
        hand_over_entries(member, member)
    former.adjustments.filter(league=member.league_id).update(player=player)
    if former.kind == Player.Kind.MEMBER and not former.memberships.exists():
        former.delete()


def _digest(code: str) -> str:
    return hashlib.sha256(as_stored(code).encode()).hexdigest()
