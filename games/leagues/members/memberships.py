"""Adding, editing and deleting members."""

from dataclasses import dataclass
from uuid import UUID

from django.utils import timezone

from games.leagues.access import OPERATOR, Actor, Power, check_may
from games.leagues.changes import changing
from games.leagues.members.claims import give_claim_code
from games.leagues.members.locks import (
    check_not_merged,
    entries_of,
    family_of,
    lock_members,
    merged_into,
    refresh,
)
from games.leagues.members.names import (
    check_no_namesake,
    check_reference_is_free,
    checked_name,
    checked_reference,
)
from games.leagues.problems import NO_SUCH_MEMBER, MembershipConflict
from games.matches.handover import leave_waiting_matches
from games.models import Correction, League, Membership, Report, Seat
from games.models.adjustment import Adjustment
from players.accounts import rename
from players.core.caller import Caller
from players.core.problems import Invalid, NotFound
from players.models import Player

Status = Membership.Status


@dataclass(frozen=True)
class Enrolled:
    member: Membership
    #: None if they were a member already.
    claim_code: str | None
    is_new: bool


def member_of(league: League, player_id: UUID) -> Membership:
    found = league.memberships.people().filter(player=player_id).select_related("player").first()
    if found is None:
        raise NotFound(NO_SUCH_MEMBER)
    return found


def enrol(
    league: League, name: str, role: str = Membership.Role.PLAYER, reference: str = "", *, by: Actor
) -> Enrolled:
    """Add a member with a claim code, unless one has this reference. A namesake needs one."""
    with changing(league.id, by) as edit:
        name, role, reference = _checked_fields(name, role, reference)
        if not reference:
            check_no_namesake(league, name)
        elif known := league.memberships.filter(reference=reference).first():
            return Enrolled([known, *merged_into(known)][-1], None, is_new=False)
        member = _new_member(league, name, role, reference)
        edit.announce("members")
        return Enrolled(member, give_claim_code(edit, member), is_new=True)


def add_member(
    league: League,
    name: str,
    role: str = Membership.Role.PLAYER,
    reference: str = "",
    *,
    by: Actor,
) -> Membership:
    """A member with no account and no claim code, whatever other members are called."""
    with changing(league.id, by) as edit:
        name, role, reference = _checked_fields(name, role, reference)
        edit.announce("members")
        return _new_member(league, name, role, reference)


def edit_member(
    member: Membership,
    by: Actor,
    *,
    name: str | None = None,
    role: str | None = None,
    status: str | None = None,
    reference: str | None = None,
) -> Membership:
    """What is None, or as it was, is neither checked nor changed."""
    with lock_members(member, by=by) as edit:
        changes = {}
        if name is not None and name != member.roster_name:
            changes["roster_name"] = name if name == member.name else checked_name(name)
        if role is not None and role != member.role:
            check_not_merged(member)
            changes["role"] = _checked_role(role)
        if status is not None and status != member.status:
            changes["status"] = _checked_status(member, status)
        if reference is not None and reference != member.reference:
            changes["reference"] = checked_reference(reference)
            check_reference_is_free(member.league_id, changes["reference"], member.id)
        if changes:
            _apply(member, changes)
            edit.announce("members")
    return member


def rename_member(member: Membership, name: str, by: Actor) -> None:
    """An account's own name is its owner's to change, so it stays."""
    edit_member(member, by, name=name)


def rename_player(player: Player, name: str, by: Actor) -> None:
    """For whoever runs the server. With no account, the league's name is all that anyone sees."""
    check_may(by, Power.RUN_SERVER)
    if player.kind == Player.Kind.MEMBER:
        for member in player.memberships.all():
            edit_member(member, by, name=name)
    else:
        rename(Caller(player.id), player, name)


def approve(member: Membership, by: Actor) -> None:
    """Let in someone who is waiting, or lift a suspension."""
    edit_member(member, by, status=Status.ACTIVE)


def suspend(member: Membership, by: Actor) -> None:
    """They sit in no new match. Those under way go on, so that nobody escapes a loss."""
    edit_member(member, by, status=Status.SUSPENDED)


def decline(member: Membership, by: Actor) -> None:
    with lock_members(member, by=by) as edit:
        if member.status != Status.PENDING:
            raise MembershipConflict(f"{member} is not waiting for approval. Suspend them instead.")
        member.delete()
        edit.announce("members")


def can_be_deleted(member: Membership) -> bool:
    seats = Seat.objects.filter(membership__in=family_of(member))
    has_played = seats.exists() or entries_of(member).exists()
    return not (member.merged_into_id or member.player.is_program or has_played)


def delete_member(member: Membership, by: Actor) -> None:
    """Their adjustments and reports go too, and any members merged into them. An account stays."""
    with lock_members(member, by=by) as edit:
        check_not_merged(member)
        if not can_be_deleted(member):
            raise MembershipConflict(
                f"{member} has had a seat or entered a tournament. Suspend them instead."
            )
        leave_waiting_matches(member)
        edit.log(
            Correction.Kind.DELETE_MEMBER, note=f"Their id was {member.player_id}.", member=member
        )
        family = list(family_of(member).select_related("player"))
        for each in family:
            each.corrections.update(deleted_name=each.name, deleted_player=member.player_id)
        if Adjustment.objects.filter(membership__in=family).delete()[0]:
            edit.announce("adjusted")
        Report.objects.filter(seats__membership__in=family).delete()
        stand_ins = Player.objects.filter(kind=Player.Kind.MEMBER, memberships__in=family)
        unused = list(stand_ins.filter(hosted=None).values_list("id", flat=True))
        family_of(member).exclude(id=member.id).update(merged_into=None, status=Status.SUSPENDED)
        Membership.objects.filter(id__in=[each.id for each in family]).delete()
        Player.objects.filter(id__in=unused).delete()
        edit.announce("members")


def forget_member(player_id: UUID) -> None:
    """For a player who is erased: drop whatever their leagues knew them by or wrote about them."""
    for member in Membership.objects.filter(player=player_id).order_by("league"):
        with changing(member.league_id, OPERATOR) as edit:
            family = family_of(member)
            _take_back_name(member)
            family.update(
                roster_name="", reference="", claim_digest="", imported_as=[], manages=False
            )
            stand_ins = Player.objects.filter(kind=Player.Kind.MEMBER, memberships__in=family)
            stand_ins.update(name="Former member")
            Adjustment.objects.filter(membership__in=family).update(reason="")
            Report.objects.filter(seats__membership__in=family).update(reference="")
            Correction.objects.filter(member__in=family).update(reason="")
            Correction.objects.filter(into__in=family).update(reason="")
            edit.announce("members")


def _take_back_name(member: Membership) -> None:
    """From those to whom a merge gave it."""
    for holder in merged_into(member):
        if not member.merge_named:
            return
        Membership.objects.filter(id=holder.id).update(roster_name="")
        Player.objects.filter(id=holder.player_id).update(renamed_at=timezone.now())
        member = holder


def _new_member(league: League, name: str, role: str, reference: str) -> Membership:
    check_reference_is_free(league.id, reference)
    player = Player.objects.create(name=name, kind=Player.Kind.MEMBER)
    return league.memberships.create(
        player=player, role=role, roster_name=name, reference=reference
    )


def _checked_fields(name: str, role: str, reference: str) -> tuple[str, str, str]:
    return checked_name(name), _checked_role(role), checked_reference(reference)


def _checked_role(role: str) -> str:
    if role not in Membership.Role.values:
        raise Invalid.at("role", detail=f"Give {' or '.join(Membership.Role.values)}.")
    return role


def _checked_status(member: Membership, status: str) -> str:
    check_not_merged(member)
    if status not in (Status.ACTIVE, Status.SUSPENDED):
        raise Invalid.at("status", detail="Give active or suspended.")
    if (member.status, status) == (Status.PENDING, Status.SUSPENDED):
        raise MembershipConflict(f"{member} is waiting for approval. Decline them instead.")
    return status


def _apply(member: Membership, changes: dict[str, str]) -> None:
    Membership.objects.filter(id=member.id).update(**changes)
    # What is set by hand after a merge is not for undoing the merge to take back.
    absorbed = family_of(member).exclude(id=member.id)
    if "roster_name" in changes:
        absorbed.update(merge_named=False)
        player = Player.objects.filter(id=member.player_id)
        player.update(renamed_at=timezone.now())
        player.filter(kind=Player.Kind.MEMBER, erased_at=None).update(name=changes["roster_name"])
    if "role" in changes:
        absorbed.update(merge_promoted=False)
    if "status" in changes:
        absorbed.update(merge_suspended=False, status_before_merge="")
    if changes.get("status") == Status.SUSPENDED:
        leave_waiting_matches(member)
    refresh(member)
