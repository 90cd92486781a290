"""Members from a sheet: the people on it, which of them are members already, and adding others."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.imports import cells
from games.imports.cells import BadCell, is_blank, keyword, quoted
from games.imports.columns import roster_layout, rows_to_read
from games.imports.headings import ROLE_WORDS
from games.imports.people import People, Person
from games.imports.sheets import (
    BadSheet,
    Fault,
    Limits,
    Report,
    Sheet,
    TooLarge,
    refuse_any,
    some_of,
)
from games.leagues.access import Actor, check_may_change
from games.leagues.changes import changing
from games.leagues.members.claims import new_claim_code
from games.models import League, Membership
from players.core.pauses import with_pauses
from players.models import Player
from players.names import isolated, name_key, reference_key

MOST_MEMBERS, MOST_LINES = 5000, 20_000
LIMITS = Limits(
    file_bytes=2 << 20,
    lines=MOST_LINES,
    unpacked_bytes=16 << 20,
    xml_elements=300_000,
    seconds=5,
    too_long=f"A roster may have up to {MOST_MEMBERS:,} members, in its first {MOST_LINES:,} "
    "lines. Split this one into several files.",
)
BATCH = 500


class Entry(NamedTuple):
    """One person on the roster. The role and the reference are empty unless the file gives them."""

    line: int
    name: str
    role: str = ""
    reference: str = ""

    def __str__(self) -> str:
        return isolated(self.name) + (f" ({self.reference})" if self.reference else "")


@dataclass(frozen=True)
class Step:
    """What is done with one row."""

    entry: Entry
    member: Membership
    is_new: bool

    @property
    def changes(self) -> dict[str, str]:
        """An empty cell changes nothing, and a reference is only ever filled in."""
        entry, member = self.entry, self.member
        changes = {}
        if not (self.is_new or member.merged_into_id):
            if entry.role and entry.role != member.role:
                changes["role"] = entry.role
            if entry.reference and not member.reference:
                changes["reference"] = entry.reference
        return changes

    @property
    def outcome(self) -> str:
        return "added" if self.is_new else "updated" if self.changes else "unchanged"

    @property
    def remark(self) -> str:
        if self.is_new:
            return f"new {self.member.role}"
        member, remarks = self.member, ["already a member"]
        if name_key(member.name) != name_key(self.entry.name):
            remarks.append(f"as {quoted(member.name)}")
        if not (member.roster_name or member.imported_as):
            # Worth a look before a role is given: they chose that name themselves.
            remarks.append("joined with the join code")
        if member.status != Membership.Status.ACTIVE:
            remarks.append(member.get_status_display().lower())
        return ", ".join([*remarks, *(f"{k} becomes {v}" for k, v in self.changes.items())])


def read_roster(sheet: Sheet) -> list[Entry]:
    layout = roster_layout(sheet)
    entries: list[Entry] = []
    faults: list[Fault] = []
    club_roles: dict[str, None] = {}
    for row in with_pauses(row for row in rows_to_read(sheet, layout) if row.line):
        try:
            name = cells.name_in(*map(row.at, layout.seats[0].name))
            role = keyword(written := cells.text_in(row.at(layout.at.get("role")), "role"))
            club_roles |= {} if is_blank(written) or role in ROLE_WORDS else {written: None}
            reference = cells.reference_in(row.at(layout.at.get("reference")))
            entries.append(
                Entry(row.line, name, role * (role in Membership.Role.values), reference)
            )
        except BadCell as fault:
            faults.append((row.line, str(fault)))
        if len(entries) + len(faults) > MOST_MEMBERS:
            raise TooLarge(LIMITS.too_long)
    refuse_any([*faults, *_clashes(entries)])
    if not entries:
        raise BadSheet(f"There are no names below the header on line {sheet.header.line}.")
    if club_roles:
        sheet.notes.append(
            "Roles other than “player” and “scorekeeper” are left out: "
            f"{some_of(map(quoted, club_roles))}. A new member with one becomes a player."
        )
    return entries


def preview_roster(league: League, sheet: Sheet) -> Report:
    return _report(sheet, _plan(league, read_roster(sheet)))


def import_roster(league: League, sheet: Sheet, by: Actor) -> tuple[Report, dict[Entry, str]]:
    """All of it, or none. Also gives the claim code of each new member."""
    entries = read_roster(sheet)
    # Two imports at once, as from a double click, take turns, and the second adds nobody.
    with changing(league.id, by) as edit:
        steps = _plan(league, entries)
        check_may_change(by, *(step.member for step in steps if step.changes))
        new, codes = [step for step in steps if step.is_new], {}
        for step in new:
            codes[step.entry], step.member.claim_digest = new_claim_code()
        save_members([step.member for step in new])
        updated = [member for step in steps if (member := _updated(step))]
        Membership.objects.bulk_update(updated, ["role", "reference", "imported_as"], BATCH)
        if any(step.outcome != "unchanged" for step in steps):
            edit.announce("members")
    return _report(sheet, steps), codes


def save_members(new: list[Membership]) -> None:
    Player.objects.bulk_create([member.player for member in new], BATCH)
    Membership.objects.bulk_create(new, BATCH)


def _plan(league: League, entries: list[Entry]) -> list[Step]:
    people, found = People(league), dict[object, int]()
    refuse_any(people.find({Person(each.name, each.reference): each.line for each in entries}))
    steps, faults = [], []
    for entry in entries:
        member = people.members[Person(entry.name, entry.reference)]
        if (first := found.setdefault(member.player_id, entry.line)) != entry.line:
            faults.append((entry.line, f"line {first} is {quoted(member.name)} too. Delete one."))
        elif not member.id and (fault := cells.nobody_fault(entry.name)):
            faults.append((entry.line, fault))
        elif not member.id and entry.role:
            member.role = entry.role
        steps.append(Step(entry, member, is_new=not member.id))
    refuse_any(faults)
    return steps


def _report(sheet: Sheet, steps: list[Step]) -> Report:
    counts = Counter(step.outcome for step in steps)
    summary = ", ".join(f"{counts[each]} {each}" for each in ("added", "updated", "unchanged"))
    items = [(s.entry.line, str(s.entry), s.outcome, s.remark) for s in with_pauses(steps)]
    return sheet.report(summary=summary, notes=sheet.notes, items=items)


def _clashes(entries: list[Entry]) -> Iterator[Fault]:
    """Rows that could be one person twice, or two people."""
    by_reference: dict[str, Entry] = {}
    by_name: dict[str, Entry] = {}
    for entry in entries:
        line, name, _, reference = entry
        holder = by_reference.setdefault(reference_key(reference), entry)
        namesake = by_name.setdefault(name_key(name), entry)
        if reference and holder is not entry:
            clash = f"the reference {quoted(reference)} is also that of {quoted(holder.name)}"
            yield line, f"{clash} on line {holder.line}. Give each person a reference of their own."
        elif namesake is not entry and not (reference and namesake.reference):
            advice = (
                "If they are two people, give each a number, in a column with the role “reference”."
            )
            yield (
                line,
                f"{quoted(name)} is also on line {namesake.line}. {advice} If not, delete one row.",
            )


def _updated(step: Step) -> Membership | None:
    """A copy, so that the step still tells what the member was before."""
    member, name = step.member, step.entry.name
    if name in member.imported_as and not step.changes:
        return None
    fields = {"role": member.role, "reference": member.reference} | step.changes
    return Membership(id=member.id, imported_as=sorted({*member.imported_as, name}), **fields)
