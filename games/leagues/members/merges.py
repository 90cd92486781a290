"""Making two memberships of one person into one, and back into two."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.leagues.changes import LeagueEdit
from games.leagues.members.checks import check_admitted
from games.leagues.members.locks import (
    family_of,
    lock_members,
    merged_into,
    refresh,
    seats_of,
    shares_a_table,
)
from games.leagues.permissions import By, Power, check_may, check_may_change
from games.leagues.problems import MembershipConflict
from games.models import Correction, Membership, Seat
from games.models.adjustment import Adjustment
from games.play.handover import hand_over, hand_over_hosting, leave_waiting_matches

Role, Status = Membership.Role, Membership.Status


@dataclass(frozen=True)
class MergePlan:
    stays: Membership
    goes: Membership

    @property
    def suspends(self) -> bool:
        return self.goes.status == Status.SUSPENDED != self.stays.status

    @property
    def promotes(self) -> bool:
        return self.goes.role == Role.SCOREKEEPER != self.stays.role

    @property
    def renames(self) -> bool:
        return bool(self.goes.roster_name and not self.stays.roster_name)

    @property
    def consequences(self) -> list[str]:
        stays, goes = self.stays, self.goes
        said = {
            f"{stays} stays, with all the results and adjustments of {goes}.": True,
            f"The league will call them {goes}, as its roster does.": self.renames,
            f"{stays} will be suspended, because {goes} is.": self.suspends,
            f"{stays} will become a scorekeeper, because {goes} is one.": self.promotes,
            f"The account of {goes} will lose this league, until the merge is undone. "
            f"They must play from the account of {stays}.": goes.has_account,
            f"{goes} will stop being a manager, and it does not pass to {stays}.": goes.manages,
            f"The claim code of {goes} will be cancelled.": bool(goes.claim_digest),
        }
        return [sentence for sentence, applies in said.items() if applies]


def preview_merge(duplicate: Membership, into: Membership, by: By) -> MergePlan:
    """What `merge` would do. It writes nothing, and refuses whatever `merge` would."""
    check_may(by, Power.MANAGE, duplicate.league_id)
    _check_two_of_one_league(duplicate, into)
    refresh(duplicate, into)
    check_may_change(by, duplicate, into)
    return plan_merge(duplicate, into)


def merge(duplicate: Membership, into: Membership, by: By, reason: str = "") -> Membership:
    """The membership that stays: `into`, unless only the other has an account to play with."""
    _check_two_of_one_league(duplicate, into)
    with lock_members(duplicate, into, by=by) as edit:
        edit.announce("members")
        return carry_out(edit, plan_merge(duplicate, into), reason)


def plan_merge(duplicate: Membership, into: Membership) -> MergePlan:
    check_admitted(duplicate)
    check_admitted(into)
    if shares_a_table(seats_of(duplicate), into.player_id):
        raise MembershipConflict(
            f"{duplicate} and {into} have shared a table, so they are two people."
        )
    if duplicate.has_account and not into.has_account:
        return MergePlan(stays=duplicate, goes=into)
    return MergePlan(stays=into, goes=duplicate)


def carry_out(edit: LeagueEdit, plan: MergePlan, reason: str) -> Membership:
    stays, goes, suspends = plan.stays, plan.goes, plan.suspends
    if goes.manages:
        edit.log(Correction.Kind.UNMANAGER, note="They were merged into another.", member=goes)
    edit.log(Correction.Kind.MERGE, reason, _note(plan), member=goes, into=stays)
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
    Adjustment.objects.filter(membership__in=family_of(goes)).update(player=stays.player_id)
    if stays.status == Status.SUSPENDED:
        leave_waiting_matches(stays)
    return stays


def preview_unmerge(duplicate: Membership) -> list[str]:
    above = _checked_above(duplicate)
    stayed = above[-1]
    suspended = (duplicate.status_before_merge or stayed.status) == Status.SUSPENDED
    promoted, held, named = (
        stayed in _losing(flag, duplicate, above)
        for flag in ("merge_promoted", "merge_suspended", "merge_named")
    )
    said = {
        f"{duplicate} gets back the results and adjustments from before the merge. "
        f"Later ones stay with {stayed}.": True,
        f"The account of {duplicate} gets this league back.": duplicate.has_account,
        f"{duplicate} will be suspended.": suspended,
        f"{stayed} will be a player again, and not a scorekeeper.": promoted,
        f"The suspension that the merge gave {stayed} will be lifted.": held,
        "The one who stayed will go by their account's name again.": named,
    }
    return [sentence for sentence, applies in said.items() if applies]


def unmerge(duplicate: Membership, by: By, reason: str = "") -> None:
    """It gets back the results that it brought. Those since the merge stay where they are."""
    with lock_members(duplicate, *merged_into(duplicate), by=by) as edit:
        above = _checked_above(duplicate)
        check_may_change(by, *above)
        # A status set since the merge was set for the person, so both halves have it.
        duplicate.status = duplicate.status_before_merge or above[-1].status
        _take_back(duplicate, above)
        duplicate.merged_into, duplicate.status_before_merge = None, ""
        duplicate.merge_promoted = duplicate.merge_suspended = duplicate.merge_named = False
        duplicate.save()
        family = family_of(duplicate)
        hand_over(Seat.objects.filter(membership__in=family), duplicate)
        Adjustment.objects.filter(membership__in=family).update(player=duplicate.player_id)
        edit.log(Correction.Kind.UNMERGE, reason, member=duplicate, into=above[0])
        edit.announce("members")


def _take_back(duplicate: Membership, above: list[Membership]) -> None:
    """The role, the suspension and the name that its merge gave to those above it."""
    for holder in list(_losing("merge_promoted", duplicate, above)):
        holder.role, holder.merge_promoted = Role.PLAYER, False
    for holder in list(_losing("merge_named", duplicate, above)):
        holder.roster_name, holder.merge_named = "", False
    for holder in list(_losing("merge_suspended", duplicate, above)):
        holder.merge_suspended = False
        setattr(holder, "status_before_merge" if holder.merged_into_id else "status", Status.ACTIVE)
    for holder in above:
        holder.save()


def _losing(flag: str, giver: Membership, above: list[Membership]) -> Iterator[Membership]:
    """Those who have what `flag` stands for from this giver alone."""
    for holder in above:
        others = holder.absorbed.exclude(id=giver.id).filter(**{flag: True})
        if not getattr(giver, flag) or others.exists():
            return
        yield holder
        giver = holder


def _note(plan: MergePlan) -> str:
    said = {
        "The one who stayed was suspended.": plan.suspends,
        "The one who stayed became a scorekeeper.": plan.promotes,
        "An account lost the league.": plan.goes.has_account,
        "A claim code was cancelled.": bool(plan.goes.claim_digest),
    }
    return " ".join(sentence for sentence, applies in said.items() if applies)


def _checked_above(duplicate: Membership) -> list[Membership]:
    if not (above := merged_into(duplicate)):
        raise MembershipConflict(f"{duplicate} is not merged into anyone.")
    return above


def _check_two_of_one_league(duplicate: Membership, into: Membership) -> None:
    if duplicate.id == into.id or duplicate.league_id != into.league_id:
        raise MembershipConflict("Choose two different members of one league.")
