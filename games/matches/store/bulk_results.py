"""Many results from paper at once, as the very rows that `games.leagues.results.record` writes.

The caller has checked them, and appends them to the league's changes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

import msgspec
from django.db import connection
from django.db.models import Model
from django.utils import timezone
from msgspec.structs import asdict

from games.matches.paper_results import SeatResult
from games.models import Event, Match, Seat, Variant
from games.rules.events import Created, Finished, Log, Reported


@dataclass(frozen=True, slots=True)
class PaperMatch:
    variant: Variant
    played_at: datetime
    results: Sequence[SeatResult]
    friendly: bool = False
    voided: bool = False
    id: UUID = field(default_factory=uuid4)


def write_results(league_id: int, matches: Sequence[PaperMatch]) -> None:
    """They are created in the order given, which orders those that were played at one time."""
    variants = {match.variant.id: match.variant for match in matches}
    usual = {id: _usual_row(league_id, variant) for id, variant in variants.items()}
    first = timezone.now()
    rows, seats, events = [], [], []
    for order, match in enumerate(matches):
        at, log = first + timedelta(microseconds=order), _log_of(match.results)
        rows.append(usual[match.variant.id] | _own_row(match, at) | {"version": len(log)})
        seats += [
            {
                "match_id": match.id,
                "number": number,
                "player_id": result.member.player_id,
                "membership_id": result.member.id,
                "status": Seat.Status.IN.value,
                "place": result.place,
            }
            for number, result in enumerate(match.results)
        ]
        events += [
            {"match_id": match.id, "number": n, "at": at, "type": event.type, "data": asdict(event)}
            for n, event in enumerate(log, 1)
        ]
    insert_rows(Match, rows)
    insert_rows(Seat, seats)
    insert_rows(Event, events)


def insert_rows(model: type[Model], rows: Sequence[dict[str, Any]]) -> None:
    """As `bulk_create`, without the cost of making a model of each row."""
    table, columns = model._meta.db_table, ", ".join(map(connection.ops.quote_name, rows[0]))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({columns}) "
            f"SELECT {columns} FROM json_populate_recordset(NULL::{table}, %s::json)",
            [msgspec.json.encode(rows).decode()],
        )


def _log_of(results: Sequence[SeatResult]) -> Log:
    totals, turns, places = zip(*((r.total, r.turns, r.place) for r in results), strict=True)
    return [Created(), Reported(totals, turns if max(turns) > 1 else ()), Finished(places)]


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


def _own_row(match: PaperMatch, at: datetime) -> dict[str, Any]:
    return {
        "id": match.id,
        "friendly": match.friendly,
        "ranked": not match.friendly,
        "unranked_reason": "It is a friendly." if match.friendly else "",
        "voided": match.voided,
        "played_at": match.played_at,
        "started_at": match.played_at,
        "created_at": at,
        "finished_at": at,
        "moved_at": at,
    }
