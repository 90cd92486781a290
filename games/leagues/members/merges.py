"""Making two memberships of one person into one, and back into two."""

from games.leagues.changes import LeagueEdit
from games.leagues.members.entries import hand_over_entries, take_back_entries
from games.leagues.members.locks import (
    family_of,
    lock_members,
    merged_into,
    refresh,
    seats_of,
)
from games.leagues.members.merge_plans import MergePlan, UnmergePlan, plan_merge, plan_unmerge
from games.leagues.permissions import By, Power, check_may, check_may_change
from games.leagues.problems import MembershipConflict
from games.models import Correction, Membership, Seat
from games.models.adjustment import Adjustment
from games.play.handover import hand_over, hand_over_hosting, leave_waiting_matches

Role, Status = Membership.Role, Membership.Status


def preview_merge(duplicate: Membership, into: Membership, by: By) -> MergePlan:
    """What `merge` would do. It writes nothing, and refuses whatever `merge` would."""
    check_may(by, Power.MANAGE, duplicate.league_id)
    _check_two_of_one_league(duplicate, into)
    refresh(duplicate, into)
    check_may_change(by, duplicate, into)
    return plan_merge(duplicate, into)


def merge(duplicate: Membership, into: Membership, by: By, reason: str = "") -> Membership:
    """The membership that stays: `into`, unless it is erased, or only the other has an account."""
    _check_two_of_one_league(duplicate, into)
    with lock_members(duplicate, into, by=by) as edit:
        stays = carry_out(edit, plan_merge(duplicate, into), reason)
        edit.announce("members")
    return stays


def carry_out(edit: LeagueEdit, plan: MergePlan, reason: str) -> Membership:
    stays, goes, suspends = plan.stays, plan.goes, plan.suspends
    if goes.manages:
        edit.log(Correction.Kind.UNMANAGER, note="They were merged into another.", member=goes)
    edit.log(Correction.Kind.MERGE, reason, plan.note, member=goes, into=stays)
    # It also shares in what an earlier merge gave, so that undoing that one does not take it away.
    goes.merge_suspended = suspends or (
        goes.status == Status.SUSPENDED and stays.absorbed.filter(merge_suspended=True).exists()
    )
    goes.merge_promoted = plan.promotes or (
        goes.role == Role.SCOREKEEPER and stays.absorbed.filter(merge_promoted=True).exists()
    )
    goes.merge_named = plan.renames
    stays.status = goes.status if suspends else stays.status
    stays.role = goes.role if plan.promotes else stays.role
    stays.roster_name = stays.roster_name or goes.roster_name
    stays.save(update_fields=["status", "role", "roster_name"])
    goes.status_before_merge, goes.status, goes.merged_into = goes.status, Status.MERGED, stays
    goes.claim_digest, goes.manages = "", False
    goes.save()
    hand_over_hosting(goes.player_id, stays, finished_too=False)
    hand_over(seats_of(goes), stays)
    hand_over_entries(goes, stays)
    Adjustment.objects.filter(membership__in=family_of(goes)).update(player=stays.player_id)
    if stays.status == Status.SUSPENDED:
        leave_waiting_matches(stays)
    return stays


def preview_unmerge(duplicate: Membership) -> list[str]:
    return plan_unmerge(duplicate).consequences


def unmerge(duplicate: Membership, by: By, reason: str = "") -> None:
    """It gets back the results that it brought. Those since the merge stay where they are."""
    with lock_members(duplicate, *merged_into(duplicate), by=by) as edit:
        plan = plan_unmerge(duplicate)
        check_may_change(by, *plan.above)
        _take_back(plan)
        duplicate.status = plan.status
        duplicate.merged_into, duplicate.status_before_merge = None, ""
        duplicate.merge_promoted = duplicate.merge_suspended = duplicate.merge_named = False
        duplicate.save()
        family = family_of(duplicate)
        hand_over(Seat.objects.filter(membership__in=family), duplicate)
        take_back_entries(duplicate, plan.above[-1])
        Adjustment.objects.filter(membership__in=family).update(player=duplicate.player_id)
        edit.log(Correction.Kind.UNMERGE, reason, member=duplicate, into=plan.above[0])
        edit.announce("members")


def _take_back(plan: UnmergePlan) -> None:
    for holder in plan.demoted:
        holder.role, holder.merge_promoted = Role.PLAYER, False
    for holder in plan.unnamed:
        holder.roster_name, holder.merge_named = "", False
    for holder in plan.reinstated:
        holder.merge_suspended = False
        setattr(holder, "status_before_merge" if holder.merged_into_id else "status", Status.ACTIVE)
    for holder in plan.above:
        holder.save()


def _check_two_of_one_league(duplicate: Membership, into: Membership) -> None:
    if duplicate.id == into.id or duplicate.league_id != into.league_id:
        raise MembershipConflict("Choose two different members of one league.")
