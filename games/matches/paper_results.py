"""A result from paper has places and no rolls. Here are its limits, and the rows that store it.

`games.leagues.results` is the only caller of the writer.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

import msgspec
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from games.models import Event, Match, Membership, Seat, Variant
from games.rules.events import Created, Finished, Log, Reported

HIGHEST_TURN = 30
MOST_TURNS = 200
EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
#: A phone's clock may run a little ahead of the server's.
CLOCK_SLACK = timedelta(minutes=5)

Rows = Sequence[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class SeatResult:
    member: Membership
    place: int
    #: What `turns` turns came to. It counts towards the member's mean total.
    total: int | None = None
    turns: int = 1


def date_fault(played_at: datetime) -> str | None:
    if played_at <= EARLIEST:
        return f"Give a time after {EARLIEST.year}."
    if played_at > timezone.now() + CLOCK_SLACK:
        return "That time has not come yet. Give a time in the past."
    return None


def seat_fault(total: int | None, turns: int = 1) -> tuple[str, str] | None:
    """Which of the two is wrong, and how."""
    if not 1 <= turns <= MOST_TURNS:
        return "turns", f"A total covers 1 to {MOST_TURNS} turns."
    if total is None:
        return ("total", "Give the total of these turns.") if turns > 1 else None
    if total < 0:
        return "total", "Give a total of 0 or more."
    if total > (most := HIGHEST_TURN * turns):
        advice = f"Give a total less than or equal to {most}, or the turns that it covers."
        return "total", f"{advice} A turn is 0 to {HIGHEST_TURN}."
    return None


@dataclass(frozen=True, slots=True)
class PaperSeat:
    #: Whose result it is. Undoing a merge gives the seat back to this membership.
    membership_id: int
    player_id: UUID
    place: int
    total: int | None
    turns: int


@dataclass(frozen=True, slots=True)
class PaperMatch:
    id: UUID
    variant: Variant
    played_at: datetime
    seats: Sequence[PaperSeat]
    #: Any other columns of `Match` that are not as usual.
    columns: dict[str, Any]

    @property
    def log(self) -> Log:
        totals, turns, places = zip(*((s.total, s.turns, s.place) for s in self.seats), strict=True)
        return [Created(), Reported(totals, turns if max(turns) > 1 else ()), Finished(places)]


def write_matches(league_id: int, matches: Sequence[PaperMatch]) -> None:
    """They are created in the order given, which orders those that were played at one time."""
    variants = {match.variant.id: match.variant for match in matches}
    usual = {id: _usual_row(league_id, variant) for id, variant in variants.items()}
    first = timezone.now()
    rows, seats, events = [], [], []
    for order, match in enumerate(matches):
        at, log = first + timedelta(microseconds=order), match.log
        rows.append(
            usual[match.variant.id]
            | {"id": match.id, "version": len(log)}
            | {"played_at": match.played_at, "started_at": match.played_at}
            | {"created_at": at, "finished_at": at, "moved_at": at}
            | match.columns
        )
        seats += [
            {
                "match_id": match.id,
                "number": number,
                "player_id": seat.player_id,
                "membership_id": seat.membership_id,
                "status": Seat.Status.IN.value,
                "place": seat.place,
            }
            for number, seat in enumerate(match.seats)
        ]
        events += [
            {"match_id": match.id, "number": n, "at": at, "type": e.type, "data": e.as_logged()}
            for n, e in enumerate(log, 1)
        ]
    _insert({Match: rows, Seat: seats, Event: events})


def insert_rows(model: type[Model], rows: Rows) -> None:
    """As `bulk_create`, without the cost of making a model of each row."""
    _insert({model: rows})


def _insert(tables: Mapping[type[Model], Rows]) -> None:
    """In one statement."""
    parts = []
    for model, rows in tables.items():
        table, columns = model._meta.db_table, ", ".join(map(connection.ops.quote_name, rows[0]))
        parts.append(
            f"into_{table} AS (INSERT INTO {table} ({columns}) "
            f"SELECT {columns} FROM json_populate_recordset(NULL::{table}, %s::json))"
        )
    with connection.cursor() as cursor:
        encoded = [msgspec.json.encode(rows).decode() for rows in tables.values()]
        cursor.execute(f"WITH {', '.join(parts)} SELECT", encoded)


def check_foreign_keys() -> None:
    """Django leaves them for the commit, when an import would hold the league's lock.

    A plan that was made for checking them while the tables were small reads each whole table.
    """
    with connection.cursor() as cursor:
        cursor.execute("DISCARD PLANS")
    connection.check_constraints()


def _usual_row(league_id: int, variant: Variant) -> dict[str, Any]:
    match = Match(
        variant=variant,
        game=variant.game,
        rules=variant.parsed_rules().spelled_out(),
        dice=Match.Dice.REPORTED.value,
        status=Match.Status.FINISHED.value,
        league_id=league_id,
        scorekept=True,
    )
    return {each.attname: getattr(match, each.attname) for each in Match._meta.concrete_fields}
