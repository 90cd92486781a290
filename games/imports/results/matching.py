"""Which of a file's tables the league has already.

A table is known by its day, its players and their places. Its line and its number play no part,
since sorting a sheet or adding to it changes them. Identical tables are paired off in order.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Container
from uuid import UUID

from games.imports.results.held import Held, Seats
from games.imports.results.people import People
from games.imports.results.tables import Person, Table
from players.core.pauses import with_pauses

#: What else must agree, of a table and of a result that is held: the closest likeness first.
LIKENESSES: list[tuple[Callable[[Table], object], Callable[[Held], object]]] = [
    (lambda table: (table.when.time, table.details), lambda held: (held.time, held.details)),
    (lambda table: table.when.time, lambda held: held.time),
    # Two times that differ make two tables, but a time may be missing on either side.
    (lambda table: None, lambda held: held.time),
    (lambda table: table.when.time, lambda held: None),
]
NOBODY = UUID(int=0)


def seats_of(table: Table, people: People) -> Seats:
    return tuple(sorted((each.place, people.player_of(each.person)) for each in table.placings))


def paired(tables: list[Table], held: list[Held], people: People) -> dict[int, Held]:
    """By a table's line, the result that it is."""
    found: dict[int, Held] = {}
    by_id = {each.source_id: each for each in held} | {each.id: each for each in held}
    for table in tables:
        if table.source_id and table.source_id in by_id:
            found[table.line] = by_id[table.source_id]
    used = {each.original for each in found.values()}
    open_tables = [
        table
        for table in tables
        if table.line not in found and not (table.source_id and table.voided)
    ]
    seats = {table.line: seats_of(table, people) for table in with_pauses(open_tables) if held}
    # One that was typed in and then voided was a slip, and says nothing about the file.
    likely = [each for each in held if not each.played and (each.imported or not each.voided)]
    for withdrawn in (False, True):
        for of_table, of_held in LIKENESSES:
            waiting: dict[object, deque[Held]] = defaultdict(deque)
            for each in with_pauses(likely):
                if each.withdrawn == withdrawn and each.original not in used:
                    waiting[each.day, each.seats, of_held(each)].append(each)
            for table in with_pauses(open_tables if waiting else []):
                alike = waiting.get((table.when.day, seats[table.line], of_table(table)))
                while alike and table.line not in found:
                    each = alike.popleft()
                    # Two ids are two matches, however alike.
                    if each.original not in used and not (each.source_id and table.source_id):
                        found[table.line] = each
                        used.add(each.original)
    return found


def recognise_erased(tables: list[Table], held: list[Held], people: People) -> list[Person]:
    """An erased member's name is gone, but a file still has it, in the very seats that they had.

    Such a person is taken as that member, so that neither their matches nor their name come back.
    """
    erased = {m.player_id: m for m in people.by_id.values() if m.player.erased_at}
    theirs = [each for each in held if each.imported and any(id in erased for _, id in each.seats)]
    new = {people.player_of(p): p for p, member in people.members.items() if not member.id}
    sitters: dict[object, dict[Person, None]] = defaultdict(dict)
    for table in with_pauses(tables if theirs else []):
        seats = seats_of(table, people)
        for place, id in seats:
            if id in new:
                sitters[table.when.day, _without(seats, new), place][new[id]] = None
    votes: dict[UUID, Counter[Person]] = defaultdict(Counter)
    played: Counter[UUID] = Counter()
    for each in with_pauses(theirs):
        for place, id in each.seats:
            if id in erased:
                played[id] += 1
                votes[id].update(list(sitters[each.day, _without(each.seats, erased), place]))
    found = []
    for id, counted in votes.items():
        for person, count in counted.most_common():
            if count * 2 >= played[id] and person not in found:
                people.members[person] = erased[id]
                found.append(person)
                break
    return found


def _without(seats: Seats, unknown: Container[UUID]) -> Seats:
    return tuple(sorted((place, NOBODY if id in unknown else id) for place, id in seats))
