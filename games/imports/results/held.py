"""The results that a league holds already, in the form in which a file's tables are compared."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from uuid import UUID

from games.models import League, Match, Seat
from players.core.pauses import with_pauses

#: Covers any change of the league's time zone.
SLACK = timedelta(days=2)

#: Places and players, in order. Players follow claims and merges, so names play no part.
Seats = tuple[tuple[int, UUID], ...]


@dataclass(frozen=True, slots=True)
class Held:
    id: UUID
    #: The first of its line of amendments. They all stand for one table.
    original: UUID
    day: date
    time: time | None
    seats: Seats
    details: str
    source_id: UUID | None
    imported: bool
    #: Neither it nor any amendment of it stands.
    voided: bool
    #: That came of voiding its whole import.
    withdrawn: bool
    #: It was played through Trey, and so is known only by its id.
    played: bool


def held_results(league: League, first: date, last: date, played_too: bool) -> list[Held]:
    span = [datetime.combine(day, time(), UTC) for day in (first - SLACK, last + SLACK)]
    matches = league.matches.filter(status=Match.Status.FINISHED, played_at__range=span)
    if not played_too:
        matches = matches.filter(dice=Match.Dice.REPORTED)
    seats = defaultdict(list)
    placed = Seat.objects.filter(match__in=matches)
    for match_id, place, player in with_pauses(placed.values_list("match", "place", "player")):
        seats[match_id].append((place or 0, player))
    imported = [
        f"imported__{each}" for each in ("day", "time", "details", "source_id", "withdrawn")
    ]
    fields = ["id", "replaces", "played_at", "dice", "voided", "replaced_by", *imported]
    rows = {row.id: row for row in matches.order_by("created_at").values_list(*fields, named=True)}
    originals = {}
    for id, row in rows.items():
        while row.replaces in rows:
            row = rows[row.replaces]
        originals[id] = row
    # An amendment may have moved a match to another day than these.
    standing = {
        originals[id].id
        for id, row in rows.items()
        if not row.voided or (row.replaced_by and row.replaced_by not in rows)
    }
    return [
        Held(
            id=id,
            original=originals[id].id,
            day=row.imported__day or row.played_at.astimezone(league.zone).date(),
            time=row.imported__time,
            seats=tuple(sorted(seats[id])),
            details=row.imported__details or "",
            source_id=row.imported__source_id,
            imported=originals[id].imported__day is not None,
            voided=originals[id].id not in standing,
            withdrawn=bool(originals[id].imported__withdrawn) and originals[id].id not in standing,
            played=row.dice != Match.Dice.REPORTED,
        )
        for id, row in with_pauses(rows.items())
    ]
