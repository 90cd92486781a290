"""What the organiser should know of a plan before it is carried out."""

from collections.abc import Iterator
from datetime import date

from games.imports.results.matching import seats_of
from games.imports.results.people import WITH_REFERENCE
from games.imports.results.planning import Plan
from games.imports.sheets.sheet import on_lines, quoted, some_of
from games.models import League
from players.core.pauses import with_pauses
from players.names import name_key


def counted(count: int, one: str = "match", many: str = "matches") -> str:
    return f"{count:,} {one if count == 1 else many}"


def notes_on(league: League, plan: Plan) -> Iterator[str]:
    if plan.new:
        yield from _on_days(league, [table.when.day for table in plan.new])
    yield from plan.results.notes
    yield from _on_people(plan)
    if plan.variants.foreign:
        foreign = some_of(map(quoted, sorted(plan.variants.foreign)))
        yield f"Variants that this league lacks are taken as {plan.variants.usual}: {foreign}."
    for sentence, lines in _lines_of_note(plan).items():
        if lines:
            yield f"{sentence}: {on_lines(lines)}."


def _on_days(league: League, days: list[date]) -> Iterator[str]:
    first, last = (f"{day.day} {day:%B %Y}" for day in (min(days), max(days)))
    yield f"Played on {first}." if first == last else f"Played from {first} to {last}."
    seasons = list(league.seasons.values_list("starts_on", "ends_on"))
    in_none = {day for day in set(days) if not any(a <= day <= b for a, b in seasons)}
    if outside := sum(day in in_none for day in days):
        yield (
            f"In no season: {counted(outside)}. "
            "A season that is added later takes in the matches of its dates."
        )


def _on_people(plan: Plan) -> Iterator[str]:
    others = [
        f"{quoted(person.name)} is {quoted(name)}"
        for person, member in with_pauses(plan.people.members.items())
        if not _is_written_as(name := plan.people.standing_for(member).name, person.name)
    ]
    if others:
        yield f"Members who have another name here: {some_of(others)}."


def _is_written_as(name: str, cell: str) -> bool:
    """By itself, or before a reference in brackets."""
    written = WITH_REFERENCE.fullmatch(cell)
    return name_key(name) in (name_key(cell), written and name_key(written[1]))


def _lines_of_note(plan: Plan) -> dict[str, list[int]]:
    standing = {(e.day, frozenset(id for _, id in e.seats)) for e in plan.others if not e.voided}
    known = [(table, held) for table, held in plan.known if not held.withdrawn]
    return {
        "Added, though the league has a result of the same players on that day that is not in "
        "this file. If this corrects that one, void that one": [
            table.line
            for table in with_pauses(plan.new if standing else [])
            if (table.when.day, frozenset(id for _, id in seats_of(table, plan.people))) in standing
        ],
        "Not added, as the same result was entered by hand": [
            table.line for table, held in known if not (held.imported or table.source_id)
        ],
        "Not added, as they were imported before and then voided": [
            table.line for table, held in known if held.voided and not table.voided
        ],
        "Not changed, though the file has other totals or another variant than when they were "
        "imported. Amend them to change a total": [
            table.line for table, held in known if held.details not in ("", table.details)
        ],
        "Voided in the file, but standing here. Void them here if they should not count": [
            table.line
            for table, held in known
            if table.voided and not held.voided and held.id != table.source_id
        ],
        "Added as voided": [table.line for table in plan.new if table.voided],
        "Added as friendlies, which do not count": [t.line for t in plan.new if not t.ranked],
        "Left out, as they do not count and have a guest, a bot or someone else who is in no "
        "ranked match": [table.line for table in plan.left_out],
    }
