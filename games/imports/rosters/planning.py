"""Which rows of a roster are members already, and what importing it would change."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from games.imports.rosters.roster import Entry
from games.imports.sheets.sheet import BadSheet, quoted
from games.models import League, Membership
from players.core.pauses import with_pauses
from players.names import name_key, reference_key


@dataclass(frozen=True)
class RowPlan:
    """What is done with one row. With no member, it adds one."""

    entry: Entry
    member: Membership | None

    @property
    def changes(self) -> dict[str, str]:
        """An empty cell changes nothing, and a reference is only ever filled in."""
        entry, member = self.entry, self.member
        changes = {}
        if member and not member.merged_into_id:
            if entry.role and entry.role != member.role:
                changes["role"] = entry.role
            if entry.reference and not member.reference:
                changes["reference"] = entry.reference
        return changes

    @property
    def outcome(self) -> str:
        return "added" if not self.member else "updated" if self.changes else "unchanged"

    @property
    def remark(self) -> str:
        if not (member := self.member):
            return f"new {self.entry.role or Membership.Role.PLAYER}"
        remarks = ["already a member"]
        if name_key(member.name) != name_key(self.entry.name):
            remarks.append(f"as {quoted(member.name)}")
        if not (member.roster_name or member.imported_as):
            # Worth a look before a role is given: they chose that name themselves.
            remarks.append("joined with the join code")
        if member.status != Membership.Status.ACTIVE:
            remarks.append(member.get_status_display().lower())
        return ", ".join([*remarks, *(f"{k} becomes {v}" for k, v in self.changes.items())])


def summary(steps: list[RowPlan]) -> str:
    counts = Counter(step.outcome for step in steps)
    return ", ".join(f"{counts[each]} {each}" for each in ("added", "updated", "unchanged"))


def plan(league: League, entries: list[Entry]) -> list[RowPlan]:
    """The surest clue is tried for every row before the next is: anyone can change their name."""
    members = list(league.memberships.people().select_related("player").order_by("id"))
    found: dict[Entry, Membership] = {}
    by_reference = _index(members, lambda member: [reference_key(member.reference)])
    for entry in entries:
        if entry.reference and (holders := by_reference.get(reference_key(entry.reference))):
            found[entry] = max(holders, key=lambda member: member.reference == entry.reference)
    for names in (_imported_names, _present_names):
        taken = {member.id for member in found.values()}
        by_name = _index((member for member in members if member.id not in taken), names)
        found |= _matched([entry for entry in entries if entry not in found], by_name)
    return [RowPlan(entry, found.get(entry)) for entry in entries]


def _imported_names(member: Membership) -> Iterable[str]:
    return map(name_key, member.imported_as)


def _present_names(member: Membership) -> Iterable[str]:
    return map(name_key, [member.roster_name, member.player.name])


def _index(
    members: Iterable[Membership], keys: Callable[[Membership], Iterable[str]]
) -> dict[str, list[Membership]]:
    index = defaultdict(list)
    for member in with_pauses(members):
        for key in set(keys(member)):
            index[key].append(member)
    return index


def _matched(entries: list[Entry], by_name: dict[str, list[Membership]]) -> dict[Entry, Membership]:
    found: dict[Entry, Membership] = {}
    first_rows: dict[int, Entry] = {}
    faults = []
    for entry in entries:
        fitting = _fitting(entry, by_name.get(name_key(entry.name), []))
        if len(fitting) > 1:
            faults.append(
                f"Line {entry.line}: {len(fitting)} members are called {quoted(entry.name)}. "
                "If they are one person, merge them. If not, give each a reference, both in the "
                "list of members and in the file."
            )
        elif fitting and (first := first_rows.setdefault(fitting[0].id, entry)) is not entry:
            faults.append(
                f"Line {entry.line}: either this row or line {first.line} could be the member "
                f"{quoted(fitting[0].name)}. Give that member a reference in the list of "
                "members, and put it on their row."
            )
        elif fitting:
            found[entry] = fitting[0]
    if faults:
        raise BadSheet(*faults)
    return found


def _fitting(entry: Entry, namesakes: list[Membership]) -> list[Membership]:
    """Not those with another reference, nor one who has been merged into another of them."""
    fitting = [member for member in namesakes if not (entry.reference and member.reference)]
    ids = {member.id for member in fitting}
    return [member for member in fitting if member.merged_into_id not in ids]
