"""Getting into a league: with its join code, or with a claim code for one of its members.

A claim binds a membership and its results to the account that presents the code. It moves seats
and hosting within one league, and nothing else. No account is opened to another, so an organiser
who presents a code gains only what they could see already.
"""

import hashlib
import hmac
from textwrap import wrap

from django.db.models import OuterRef, Q, QuerySet, Subquery

from games.leagues.access import Actor, visible_leagues
from games.leagues.changes import LockedLeague, changing
from games.leagues.members.locks import check_admitted, lock_members, seats_of, shares_a_table
from games.leagues.members.merges import carry_out, hand_over_the_rest, plan_merge
from games.leagues.problems import NO_SUCH_LEAGUE, MembershipConflict, NoLeagueWithThatCode
from games.matches.handover import hand_over, hand_over_hosting, lock_tables, results_moved
from games.models import Correction, League, Membership
from players.codes import as_stored, new_code
from players.core.caller import Caller
from players.core.db import prepared
from players.core.db.locks import lock_account
from players.core.problems import Forbidden, WrongCode
from players.models import Player

#: About 59 bits: too many to find from a stolen digest before the code is used.
CLAIM_CODE_LENGTH = 12
#: A code for one of these shuts an account out, or gives a scorekeeper's powers.
WORTH_STEALING = Q(player__kind=Player.Kind.ACCOUNT) | Q(role=Membership.Role.SCOREKEEPER)
#: Django would first look in every table that names a player, and all of those have been moved.
DELETE_STAND_IN = """
    DELETE FROM players_player WHERE id = %s AND kind = 'member'
        AND NOT EXISTS (SELECT FROM games_membership WHERE player_id = players_player.id)
    RETURNING true
"""


def join_league(caller: Caller, slug: str, code: str) -> Membership:
    """With its join code or a claim code. Joining again changes nothing, a suspension included."""
    account = Player.objects.get(id=caller.id)
    if account.is_program:
        raise Forbidden("A league token joins no league and claims nobody. Use a player's token.")
    if league := League.objects.filter(slug=slug).first():
        if hmac.compare_digest(as_stored(code).encode(), league.join_code.encode()):
            return _admit(league, caller)
        if member := _claim(league, caller, account, code):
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


def cancel_orphaned_codes(league_id: int, login: str | None = None) -> str:
    """After someone has lost their power; an organiser is known by `login`. It gives a note."""
    orphaned = _orphaned(league_id) | (Q(issuer_login=login) & WORTH_STEALING if login else Q())
    if count := _with_codes(league_id).filter(orphaned).update(claim_digest=""):
        return f"{count} claim {'code was' if count == 1 else 'codes were'} cancelled."
    return ""


def _orphaned(league_id: int) -> Q:
    """Codes that died with their issuer's power, however that was lost. Others may be on paper."""
    managers = Membership.objects.managers().filter(league=league_id).values("player")
    return WORTH_STEALING & Q(issuer__isnull=False) & ~Q(issuer__in=managers)


def _with_codes(league_id: int) -> QuerySet[Membership]:
    """Each has the account of the token that issued its code, or else the organiser's login."""
    issued = Correction.objects.filter(member=OuterRef("id"), kind=Correction.Kind.CLAIM_CODE)
    waiting = Membership.objects.filter(league=league_id).exclude(claim_digest="")
    return waiting.annotate(
        issuer=Subquery(issued.values("by_player")[:1]),
        issuer_login=Subquery(issued.values("by")[:1]),
    )


def _claim(league: League, caller: Caller, account: Player, code: str) -> Membership | None:
    """The account's membership afterwards, or None if this is nobody's claim code."""
    waiting = _with_codes(league.id).filter(~_orphaned(league.id), claim_digest=_digest(code))
    if not waiting.exists():
        return None
    caller.check_scope()
    with changing(league.id, Actor(), power=None) as edit:
        if (claimed := waiting.select_related("player", "league").first()) is None:
            return None
        lock_account(account.id, [claimed.player_id])
        lock_tables(league.id, [account.id, claimed.player_id])
        claimed.claim_digest = ""
        claimed.save(update_fields=["claim_digest"])
        edit.log(Correction.Kind.CLAIM, member=claimed)
        if claimed.player_id == account.id:
            edit.announce("members")
            return claimed
        moved = results_moved(league.id, claimed.player_id, account.id)
        member = _bind(edit, claimed, account)
        edit.announce("members", moved=moved)
    return member


def _bind(edit: LockedLeague, claimed: Membership, account: Player) -> Membership:
    own = account.memberships.filter(league=claimed.league_id).select_related("league").first()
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
        if own.manages and getattr(claimed, "issuer", None):
            raise MembershipConflict(
                "That would merge a member into a manager. Ask the organiser for a new code."
            )
        _set_aside(claimed)
        carry_out(edit, plan_merge(claimed, own), "A member presented the other's claim code.")
        return own
    _rebind(claimed, account)
    return claimed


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
    if not member.merged_into_id:
        hand_over(seats, member)
        hand_over_the_rest(member, member)
    prepared.rows(DELETE_STAND_IN, [former.id])


def _digest(code: str) -> str:
    return hashlib.sha256(as_stored(code).encode()).hexdigest()
