"""Making two memberships of one person into one, and back into two."""

from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from games import followers
from games.leagues.access import Actor, Power, check_may, check_may_change
from games.leagues.changes import LockedLeague
from games.leagues.corrections import count_all
from games.leagues.members.locks import (
    NEVER_PLAYED,
    check_admitted,
    entries_of,
    family_of,
    lock_members,
    merged_into,
    refresh,
    seats_of,
    shares_a_table,
)
from games.leagues.members.names import labels_in
from games.leagues.problems import MembershipConflict
from games.matches.handover import (
    hand_over,
    hand_over_for_good,
    hand_over_hosting,
    leave_waiting_matches,
    open_seats,
    results_moved,
)
from games.matches.voiding import put_back
from games.matches.weekly_caps import over_cap_as_one, room_once_parted
from games.models import Correction, Match, Membership, ReportSeat, Seat, Tournament
from games.models.adjustment import Adjustment
from games.rules.wording import counted
from players.names import isolated, name_key

Role, Status = Membership.Role, Membership.Status


@dataclass(frozen=True)
class MergePlan:
    stays: Membership
    goes: Membership
    #: The results that stop counting, each with the cap that one player would have passed.
    over_cap: dict[UUID, str]

    @property
    def _over_cap_in_words(self) -> str:
        return f"A weekly cap keeps out {counted(len(self.over_cap), 'more result')} of theirs."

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
        stays, goes = str(self.stays), str(self.goes)
        if name_key(stays) == name_key(goes):
            labels = labels_in(league := self.stays.league_id)
            stays, goes = labels[league, self.stays.player_id], labels[league, self.goes.player_id]
        name, leaving = isolated(self.goes.name), self.goes
        said = {
            f"{stays} stays, with all the results and adjustments of {goes}.": True,
            f"The league will call them {name}, as its roster does.": self.renames,
            f"{stays} will be suspended, because {goes} is.": self.suspends,
            f"{stays} will become a scorekeeper, because {goes} is one.": self.promotes,
            f"The account of {goes} will lose this league, until the merge is undone. "
            f"They must play from the account of {stays}.": leaving.has_account,
            f"{goes} will stop being a manager, and it does not pass to {stays}.": leaving.manages,
            f"The claim code of {goes} will be cancelled.": bool(leaving.claim_digest),
            self._over_cap_in_words: bool(self.over_cap),
        }
        return _those_that_apply(said)

    @property
    def note(self) -> str:
        """For the log, and so with no names."""
        said = {
            "The one who stayed was suspended.": self.suspends,
            "The one who stayed became a scorekeeper.": self.promotes,
            "An account lost the league.": self.goes.has_account,
            "A claim code was cancelled.": bool(self.goes.claim_digest),
            self._over_cap_in_words: bool(self.over_cap),
        }
        return " ".join(_those_that_apply(said))


@dataclass(frozen=True)
class UnmergePlan:
    duplicate: Membership
    #: The one that it was merged into, and so on up to the one that stayed.
    above: list[Membership]
    status: str
    # Those of `above` who lose the role, the suspension or the name that it gave them.
    demoted: list[Membership]
    reinstated: list[Membership]
    unnamed: list[Membership]

    @property
    def consequences(self) -> list[str]:
        stayed = self.above[-1]
        back, other = str(self.duplicate), str(stayed)
        if name_key(back) == name_key(other):
            back, other = f"{back} (who was merged)", f"{other} (who stayed)"
        said = {
            f"{back} gets back the results and adjustments from before the merge. "
            f"Later ones stay with {other}.": True,
            f"The account of {back} gets this league back.": self.duplicate.has_account,
            f"{back} will be suspended.": self.status == Status.SUSPENDED,
            f"{other} will be a player again, and not a scorekeeper.": stayed in self.demoted,
            f"{other} will lose the suspension that the merge gave.": stayed in self.reinstated,
            f"{other} will go by their account's name again.": stayed in self.unnamed,
        }
        return _those_that_apply(said)


def plan_merge(duplicate: Membership, into: Membership) -> MergePlan:
    check_admitted(duplicate)
    check_admitted(into)
    if shares_a_table(seats_of(duplicate), into.player_id):
        raise MembershipConflict(
            f"{duplicate} and {into} have shared a table, so they are two people."
        )
    if shared := _tournament_played_by_both(duplicate, into):
        raise MembershipConflict(
            f"{duplicate} and {into} both have a result in {isolated(shared.name)}, "
            "so they are two people."
        )
    over_cap = over_cap_as_one(duplicate.league, duplicate.player_id, into.player_id)
    only_one_can_play = into.player.erased_at and not duplicate.player.erased_at
    if only_one_can_play or (duplicate.has_account and not into.has_account):
        return MergePlan(stays=duplicate, goes=into, over_cap=over_cap)
    return MergePlan(stays=into, goes=duplicate, over_cap=over_cap)


def _tournament_played_by_both(one: Membership, other: Membership) -> Tournament | None:
    played = Match.objects.filter(voided=False, status__in=["playing", "finished"])
    ones, others = (seats_of(each).filter(match__in=played) for each in (one, other))
    shared = Tournament.objects.filter(id__in=ones.values("match__tournament"))
    return shared.filter(id__in=others.values("match__tournament")).first()


def plan_unmerge(duplicate: Membership) -> UnmergePlan:
    if not (above := merged_into(duplicate)):
        raise MembershipConflict(f"{duplicate} is not merged into anyone.")
    return UnmergePlan(
        duplicate,
        above,
        # A status set since the merge was set for the person, so both halves have it.
        status=duplicate.status_before_merge or above[-1].status,
        demoted=list(_losing("merge_promoted", duplicate, above)),
        reinstated=list(_losing("merge_suspended", duplicate, above)),
        unnamed=list(_losing("merge_named", duplicate, above)),
    )


def _losing(flag: str, giver: Membership, above: list[Membership]) -> Iterator[Membership]:
    """Those who have what `flag` stands for from this giver alone."""
    for holder in above:
        others = holder.absorbed.exclude(id=giver.id).filter(**{flag: True})
        if not getattr(giver, flag) or others.exists():
            return
        yield holder
        giver = holder


def _those_that_apply(said: dict[str, bool]) -> list[str]:
    return [sentence for sentence, applies in said.items() if applies]


def preview_merge(duplicate: Membership, into: Membership, by: Actor) -> MergePlan:
    """What `merge` would do. It writes nothing, and refuses whatever `merge` would."""
    check_may(by, Power.MANAGE, duplicate.league_id)
    _check_two_of_one_league(duplicate, into)
    refresh(duplicate, into)
    check_may_change(by, duplicate, into)
    return plan_merge(duplicate, into)


def merge(duplicate: Membership, into: Membership, by: Actor, reason: str = "") -> Membership:
    """The membership that stays: `into`, unless it is erased, or only the other has an account."""
    _check_two_of_one_league(duplicate, into)
    with lock_members(duplicate, into, by=by) as edit:
        plan = plan_merge(duplicate, into)
        moved = results_moved(edit.league_id, plan.goes.player_id, plan.stays.player_id)
        carry_out(edit, plan, reason)
        edit.announce("members", moved=moved)
    return plan.stays


def carry_out(edit: LockedLeague, plan: MergePlan, reason: str) -> None:
    stays, goes, suspends = plan.stays, plan.goes, plan.suspends
    followers.members_merging(goes, stays)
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
    open_seats(seats_of(goes).filter(NEVER_PLAYED, match__in=seats_of(stays).values("match")))
    hand_over(seats_of(goes), stays)
    hand_over_the_rest(goes, stays)
    for match_id, why_not in plan.over_cap.items():
        # In this order, since the caches hear only of a match that counts.
        edit.announce("members", [match_id])
        put_back([match_id], why_not)
    if stays.status == Status.SUSPENDED:
        leave_waiting_matches(stays)


def hand_over_the_rest(member: Membership, to: Membership) -> None:
    """Entries, adjustments and reports keep their membership too, and their player follows."""
    entries_of(member).update(player=to.player_id)
    for model in Adjustment, ReportSeat:
        model.objects.filter(membership__in=family_of(member)).update(player=to.player_id)


def preview_unmerge(duplicate: Membership) -> list[str]:
    return plan_unmerge(duplicate).consequences


def unmerge(duplicate: Membership, by: Actor, reason: str = "") -> None:
    """It gets back the results that it brought. Those since the merge stay where they are."""
    with lock_members(duplicate, *merged_into(duplicate), by=by) as edit:
        plan = plan_unmerge(duplicate)
        check_may_change(by, *plan.above)
        _take_back(plan)
        duplicate.status = plan.status
        duplicate.merged_into, duplicate.status_before_merge = None, ""
        duplicate.merge_promoted = duplicate.merge_suspended = duplicate.merge_named = False
        duplicate.save()
        hand_over(Seat.objects.filter(membership__in=family_of(duplicate)), duplicate)
        # A tournament's results stay together, those since the merge too.
        entered = entries_of(duplicate).values("tournament")
        since = seats_of(plan.above[-1]).filter(match__tournament__in=entered)
        hand_over_for_good(since, duplicate)
        hand_over_the_rest(duplicate, duplicate)
        edit.log(Correction.Kind.UNMERGE, reason, member=duplicate, into=plan.above[0])
        edit.announce("members", moved=results_moved(edit.league_id, duplicate.player_id))
        parted = duplicate.player_id, plan.above[-1].player_id
        count_all(edit, room_once_parted(duplicate.league, *parted))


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
