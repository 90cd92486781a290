"""Which of a file's tables the league has already, and which of its imports the file has dropped.

A table is known by its day, its players and their places. Its line and its number play no part,
since sorting a sheet or adding to it changes them. Identical tables are paired off in order.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Container
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from uuid import UUID

from django.db.models import Q, QuerySet

from games.imports.people import People, Person
from games.imports.tables import Table
from games.models import ImportedMatch, League, Match, Seat
from players.core.pauses import with_pauses

#: Covers any change of the league's time zone.
SLACK = timedelta(days=2)
NOBODY = UUID(int=0)
#: Fewer results than this could come again on another day by chance.
A_WHOLE_NIGHT = 3

#: Places and players, in order. Players follow claims and merges, so names play no part.
Seats = tuple[tuple[int, UUID], ...]


@dataclass(frozen=True, slots=True)
class Existing:
    id: UUID
    #: Of its line of amendments, which all stand for one table, the imported one or the first.
    original: UUID
    #: The one of that line which nothing replaces.
    last: UUID
    day: date
    time: time | None
    seats: Seats
    details: str
    source_id: UUID | None
    import_id: int | None
    #: Neither it nor any amendment of it stands.
    voided: bool
    #: That came of voiding its whole import.
    withdrawn: bool
    #: That came of a later file which did not have it.
    dropped: bool
    #: It was played through Trey, and so is known only by its id.
    played: bool


#: What else must agree, of a table and of an existing result: the closest likeness first.
LIKENESSES: list[tuple[Callable[[Table], object], Callable[[Existing], object]]] = [
    (lambda table: (table.when.time, table.details), lambda each: (each.time, each.details)),
    (lambda table: table.when.time, lambda each: each.time),
    # Two times that differ make two tables, but a time may be missing on either side.
    (lambda table: None, lambda each: each.time),
    (lambda table: table.when.time, lambda each: None),
]


def results_around(league: League, tables: list[Table]) -> list[Existing]:
    if not (days := [table.when.day for table in tables]):
        return []
    span = [datetime.combine(day, time(), UTC) for day in (min(days) - SLACK, max(days) + SLACK)]
    # An amendment may have moved a match to another day than these.
    near = Q(played_at__range=span) | Q(replaces__isnull=False)
    matches = league.matches.filter(near, status=Match.Status.FINISHED)
    if not any(table.source_id for table in tables):
        matches = matches.filter(dice=Match.Dice.REPORTED)
    return _existing(league, matches)


def _existing(league: League, matches: QuerySet[Match]) -> list[Existing]:
    seats = defaultdict(list)
    placed = Seat.objects.filter(match__in=matches)
    for match_id, place, player in with_pauses(placed.values_list("match", "place", "player")):
        seats[match_id].append((place or 0, player))
    imported = ("day", "time", "details", "source_id", "withdrawn", "result_import")
    fields = ["id", "replaces", "played_at", "dice", "voided"]
    fields += [f"imported__{each}" for each in imported]
    rows = {row.id: row for row in matches.order_by("created_at").values_list(*fields, named=True)}
    lines = defaultdict(list)
    for row in rows.values():
        first = row
        while first.replaces in rows:
            first = rows[first.replaces]
        lines[first.id].append(row)
    voided_imports = set(league.result_imports.exclude(voided_at=None).values_list("id", flat=True))
    found = []
    for line in with_pauses(lines.values()):
        original = next((row for row in line if row.imported__day), line[0])
        [last] = {row.id for row in line} - {row.replaces for row in line}
        voided = all(row.voided for row in line)
        withdrawn = voided and bool(original.imported__withdrawn)
        found += [
            Existing(
                id=row.id,
                original=original.id,
                last=last,
                day=row.imported__day or row.played_at.astimezone(league.zone).date(),
                time=row.imported__time,
                seats=tuple(sorted(seats[row.id])),
                details=row.imported__details or "",
                source_id=row.imported__source_id,
                import_id=original.imported__result_import,
                voided=voided,
                withdrawn=withdrawn,
                dropped=withdrawn and original.imported__result_import not in voided_imports,
                played=row.dice != Match.Dice.REPORTED,
            )
            for row in line
        ]
    return found


def seats_of(table: Table, people: People) -> Seats:
    return tuple(sorted((each.place, people.player_of(each.person)) for each in table.placings))


def paired(tables: list[Table], existing: list[Existing], people: People) -> dict[int, Existing]:
    """By a table's line, the result that it is."""
    by_id = {each.source_id: each for each in existing} | {each.id: each for each in existing}
    found = {t.line: by_id[t.source_id] for t in tables if t.source_id and t.source_id in by_id}
    used = {each.original for each in found.values()}
    unpaired = [t for t in tables if t.line not in found and not (t.source_id and t.voided)]
    seats = {table.line: seats_of(table, people) for table in with_pauses(unpaired) if existing}
    # A result that was typed in and then voided was a slip, and says nothing about the file.
    likely = [each for each in existing if not each.played and (each.import_id or not each.voided)]
    for withdrawn in (False, True):
        for of_table, of_existing in LIKENESSES:
            waiting: dict[object, deque[Existing]] = defaultdict(deque)
            for each in with_pauses(likely):
                if each.withdrawn == withdrawn and each.original not in used:
                    waiting[each.day, each.seats, of_existing(each)].append(each)
            for table in with_pauses(unpaired if waiting else []):
                alike = waiting.get((table.when.day, seats[table.line], of_table(table)))
                while alike and table.line not in found:
                    each = alike.popleft()
                    # Two ids are two matches, however alike.
                    if each.original not in used and not (each.source_id and table.source_id):
                        found[table.line] = each
                        used.add(each.original)
    return found


def no_longer_in(
    league: League,
    tables: list[Table],
    existing: list[Existing],
    found: dict[int, Existing],
    people: People,
) -> list[Existing]:
    """The standing matches of earlier imports that a file of these tables would have had."""
    if not (days := [table.when.day for table in tables]):
        return []
    span, used = (min(days), max(days)), {each.original for each in found.values()}
    left = [e for e in existing if e.import_id and e.id == e.original and e.original not in used]
    missing = [each for each in left if not each.voided and span[0] <= each.day <= span[1]]
    # A corrected date may have been a sheet's first or last. It shows where all that an earlier
    # import has beyond these days comes again on another day.
    new = [table for table in tables if table.line not in found or found[table.line].dropped]
    shared = {each.import_id for each in found.values() if each.import_id and not each.voided}
    for id in {*shared, *league.result_imports.values_list("id", flat=True)[:1]} if new else ():
        links = ImportedMatch.objects.filter(result_import=id, match__voided=False)
        beyond = list(
            links.exclude(day__range=span).values_list("match", flat=True)[: len(new) + 1]
        )
        if (1 if shared else A_WHOLE_NIGHT) <= len(beyond) <= len(new):
            moved = _existing(league, Match.objects.filter(id__in=set(beyond) - used))
            offered = Counter(
                (seats_of(table, people), table.details) for table in with_pauses(new)
            )
            missing += moved if Counter((e.seats, e.details) for e in moved) <= offered else []
    return missing


def recognise_erased(tables: list[Table], existing: list[Existing], people: People) -> None:
    """An erased member's name is gone, but a file still has it, in the very seats that they had.

    Such a person is taken as that member, so that neither their matches nor their name come back.
    """
    erased = {m.player_id: m for m in people.by_id.values() if m.player.erased_at}
    theirs = [
        e for e in existing if erased and e.import_id and any(i in erased for _, i in e.seats)
    ]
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
    for id, counted in votes.items():
        for person, count in counted.most_common():
            if count * 2 >= played[id] and not people.members[person].id:
                people.members[person] = erased[id]
                break


def _without(seats: Seats, unknown: Container[UUID]) -> Seats:
    return tuple(sorted((place, NOBODY if id in unknown else id) for place, id in seats))
