"""What a merge, or undoing one, will do beside moving results, and how that is said beforehand."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.leagues.members.checks import check_admitted
from games.leagues.members.entries import tournament_shared_by
from games.leagues.members.locks import merged_into, seats_of, shares_a_table
from games.leagues.members.naming import labels_of
from games.leagues.problems import MembershipConflict
from games.models import Membership
from players.names import isolated, name_key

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
        stays, goes = str(self.stays), str(self.goes)
        if name_key(stays) == name_key(goes):
            labels = labels_of(self.stays.league)
            stays, goes = labels[self.stays.player_id], labels[self.goes.player_id]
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
    if shared := tournament_shared_by(duplicate, into):
        raise MembershipConflict(
            f"{duplicate} and {into} both entered {isolated(shared.name)}, so they are two people."
        )
    only_one_can_play = into.player.erased_at and not duplicate.player.erased_at
    if only_one_can_play or (duplicate.has_account and not into.has_account):
        return MergePlan(stays=duplicate, goes=into)
    return MergePlan(stays=into, goes=duplicate)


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
