"""A plan in words, for the preview and the command."""

from datetime import date

from msgspec import Struct

from games.imports.results.near_misses import near_misses
from games.imports.results.notes import counted, notes_on
from games.imports.results.planning import Plan
from games.imports.results.tables import Table
from games.imports.sheets.sheet import Question
from games.models import League
from players.names import sort_key

MOST_TABLES_SHOWN = 20
AGAIN = {"no": "Leave them voided", "yes": "Import them again"}


class NewMember(Struct, frozen=True):
    name: str
    reference: str
    #: The names that it may be a slip for.
    like: list[str]


class ShownTable(Struct, frozen=True):
    line: int
    day: date
    #: Place, name and total.
    placings: list[tuple[int, str, int | None]]


class Report(Struct, frozen=True):
    added: int = 0
    known: int = 0
    #: Of the known, those that were voided with their whole import.
    withdrawn: int = 0
    members: list[NewMember] = []
    #: The first few that are added.
    tables: list[ShownTable] = []
    notes: list[str] = []
    faults: list[str] = []
    questions: list[Question] = []

    @property
    def summary(self) -> str:
        members = counted(len(self.members), "new member", "new members")
        return f"{counted(self.added)} added, {self.known:,} already there, {members}"


def report_on(league: League, plan: Plan) -> Report:
    people = plan.people
    new = list(plan.newcomers)
    present = (
        m.name for m in people.by_id.values() if not (m.merged_into_id or m.player.erased_at)
    )
    like = near_misses([member.name for member in new], present)
    new.sort(key=lambda member: (not like[member.name], sort_key(member.name)))
    withdrawn = sum(held.withdrawn for _, held in plan.known)
    again = Question("again", AGAIN, "yes" if plan.superseded else "no")
    return Report(
        added=len(plan.new),
        known=len(plan.known),
        withdrawn=withdrawn,
        members=[NewMember(each.name, each.reference, like[each.name]) for each in new],
        tables=[_shown(table) for table in plan.new[:MOST_TABLES_SHOWN]],
        notes=list(notes_on(league, plan)),
        questions=[*plan.results.questions, *[again] * bool(withdrawn or plan.superseded)],
    )


def _shown(table: Table) -> ShownTable:
    placings = [(each.place, each.person.name, each.total) for each in table.placings]
    return ShownTable(table.line, table.when.day, placings)
