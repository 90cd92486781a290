"""Members from a sheet: the people on it, which of them are members already, and adding others."""

from collections import Counter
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
from players.names import isolated, name_key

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
TWICE = (
    "If they are two people, give each a number of their own, in a column with the role "
    "“reference”. If not, delete one row."
)


class Entry(NamedTuple):
    """One person on the roster. The role and the reference are empty unless the file gives them."""

    line: int
    name: str
    role: str = ""
    reference: str = ""

    def __str__(self) -> str:
        return isolated(self.name) + (f" ({self.reference})" if self.reference else "")


class Step(NamedTuple):
    """What is done with one row. The member has the row's changes, but is not saved yet."""

    entry: Entry
    member: Membership
    outcome: str
    remark: str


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
    refuse_any(faults)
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
        check_may_change(by, *(step.member for step in steps if step.outcome == "updated"))
        new, known, codes = [], [], {}
        for entry, member, outcome, _ in steps:
            if outcome == "added":
                codes[entry], member.claim_digest = new_claim_code()
                new.append(member)
            elif outcome == "updated" or entry.name not in member.imported_as:
                member.imported_as = sorted({*member.imported_as, entry.name})
                known.append(member)
        save_members(new)
        Membership.objects.bulk_update(known, ["role", "reference", "imported_as"], BATCH)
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
    for entry in with_pauses(entries):
        member = people.members[Person(entry.name, entry.reference)]
        if (first := found.setdefault(member.player_id, entry.line)) != entry.line:
            faults.append((entry.line, f"line {first} is {quoted(member.name)} too. {TWICE}"))
        steps.append(_step(entry, member))
    refuse_any(faults)
    return steps


def _step(entry: Entry, member: Membership) -> Step:
    """An empty cell changes nothing, and a reference is only ever filled in."""
    if not member.id:
        member.role = entry.role or member.role
        return Step(entry, member, "added", f"new {member.role}")
    outcome, remarks = "unchanged", ["already a member"]
    if name_key(member.name) != name_key(entry.name):
        remarks.append(f"as {quoted(member.name)}")
    if not (member.roster_name or member.imported_as):
        # Worth a look before a role is given: they chose that name themselves.
        remarks.append("joined with the join code")
    if member.status != Membership.Status.ACTIVE:
        remarks.append(member.get_status_display().lower())
    for field, value in (("role", entry.role), ("reference", member.reference or entry.reference)):
        if value and value != getattr(member, field) and not member.merged_into_id:
            setattr(member, field, value)
            outcome, remarks = "updated", [*remarks, f"{field} becomes {value}"]
    return Step(entry, member, outcome, ", ".join(remarks))


def _report(sheet: Sheet, steps: list[Step]) -> Report:
    counts = Counter(step.outcome for step in steps)
    summary = ", ".join(f"{counts[each]} {each}" for each in ("added", "updated", "unchanged"))
    items = [(s.entry.line, str(s.entry), s.outcome, s.remark) for s in with_pauses(steps)]
    return sheet.report(summary=summary, notes=sheet.notes, items=items)
