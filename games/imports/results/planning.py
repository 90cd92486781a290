"""What importing a file of results would add to a league, or what keeps it out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from games.imports.results.held import Held, held_results
from games.imports.results.matching import paired, recognise_erased
from games.imports.results.people import People
from games.imports.results.tables import Person, Results, Table
from games.imports.results.timing import by_the_leagues_clock, timing_fault
from games.imports.results.variants import Variants
from games.imports.rosters.roster import MOST_MEMBERS
from games.imports.sheets.sheet import BadCell, BadSheet, Fault, quoted, refuse_any
from games.models import League, Membership
from players.core.pauses import with_pauses


@dataclass(frozen=True)
class Plan:
    results: Results
    people: People
    variants: Variants
    new: list[Table]
    #: Those that the league has already, and as what.
    known: list[tuple[Table, Held]]
    #: An export's matches that do not count, and would make members of its guests and bots.
    left_out: list[Table]
    #: The league's results of those days that are not in the file.
    others: list[Held]
    #: Those that were voided with their import, and that new matches take over from.
    superseded: list[Held]
    erased: list[Person]
    #: The members to be made, which are not saved yet.
    newcomers: list[Membership]


def plan(league: League, results: Results, again: bool = False) -> Plan:
    """`again` also brings in the tables that were voided with a whole import."""
    try:
        return _plan(league, results, again)
    except BadSheet as bad:
        bad.questions = results.questions
        raise


def _plan(league: League, results: Results, again: bool) -> Plan:
    people, variants = People(league), Variants(league)
    refuse_any(_faults_alone(league, results.tables, variants))
    tables, left_out = _without_visitors(results.tables, people)
    tables = [replace(t, when=by_the_leagues_clock(league, t.when)) for t in with_pauses(tables)]
    lines: dict[Person, int] = {}
    for table in tables:
        for each in table.placings:
            lines.setdefault(each.person, each.line)
    if len(lines) > MOST_MEMBERS:
        raise BadSheet(f"A file may name up to {MOST_MEMBERS:,} people. Check the names' column.")
    refuse_any(people.find(lines))
    days = [table.when.day for table in tables] or [date(2000, 1, 1)]
    held = held_results(league, min(days), max(days), any(table.source_id for table in tables))
    erased = recognise_erased(tables, held, people)
    found = paired(tables, held, people)
    superseded = {line: each for line, each in found.items() if again and each.withdrawn}
    new = [table for table in tables if table.line not in found or table.line in superseded]
    refuse_any(fault for table in with_pauses(new) for fault in _seating_faults(table, people))
    known = [(t, found[t.line]) for t in tables if t.line in found and t.line not in superseded]
    used = {each.original for each in found.values()}
    others = [each for each in held if each.original not in used]
    seated = (people.members[each.person] for table in new for each in table.placings)
    newcomers = [*{member.player_id: member for member in seated if not member.id}.values()]
    replaced = [*superseded.values()]
    return Plan(
        results, people, variants, new, known, left_out, others, replaced, erased, newcomers
    )


def _faults_alone(league: League, tables: list[Table], variants: Variants) -> Iterator[Fault]:
    for table in with_pauses(tables):
        try:
            game = variants.of(table).played_as
            if len(table.placings) not in game.seats:
                raise BadCell(
                    f"{game.name} takes {game.seats[0]} to {game.seats[-1]} players, "
                    f"and this table has {len(table.placings)}."
                )
            if fault := timing_fault(league, table):
                raise BadCell(fault)
        except BadCell as bad:
            yield table.line, str(bad)


def _without_visitors(tables: list[Table], people: People) -> tuple[list[Table], list[Table]]:
    """An export does not say who was a member, but only members sit in a ranked match."""
    members = {each.person for table in tables if table.ranked for each in table.placings}
    kept: list[Table] = []
    left_out: list[Table] = []
    for table in tables:
        unknown = (each.person for each in table.placings if each.person not in members)
        has_visitor = any(person.source_id and not people.is_known(person) for person in unknown)
        (left_out if has_visitor else kept).append(table)
    return kept, left_out


def _seating_faults(table: Table, people: People) -> Iterator[Fault]:
    seats = Counter(people.player_of(each.person) for each in table.placings)
    for each in table.placings:
        member = people.standing_for(people.members[each.person])
        if seats[member.player_id] > 1:
            yield table.line, f"the member {quoted(member.name)} sits twice at this table."
        elif member.status == Membership.Status.PENDING:
            yield each.line, f"{quoted(member.name)} is waiting for approval. Approve them first."
