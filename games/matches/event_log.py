"""A match's event log: reading it a stretch at a time, and replaying it."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain, count, takewhile
from typing import Annotated, Any, Union
from uuid import UUID

import msgspec
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from games import models
from games.matches.snapshots import Snapshot
from games.rules.events import Event
from games.rules.game import AnyGame
from games.rules.registry import GAMES
from games.rules.replay import Played, steps
from games.rules.undone import without_undone
from players.core.api.openapi import EXTRA_COMPONENTS, reference, schema_of
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses

EXTRA_COMPONENTS["Event"] = {
    "description": "One line of a match's log. Ignore a `type` that you do not know.",
    "anyOf": [
        schema_of(kind) for kind in dict.fromkeys(k for g in GAMES.values() for k in g.events)
    ],
}

#: An event with its `number` and its time, `at`.
Logged = dict[str, Any]
Events = list[Annotated[Any, msgspec.Meta(extra_json_schema=reference("Event"))]]

#: The JSON of a `Logged`, from its row. Its own fields are stored as JSON, and are not parsed.
LINE = """
    concat(
        '{"number":', number, ',"type":"', type, '","at":"',
        replace(to_char(at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US'), '.000000', ''), 'Z"',
        CASE data::text WHEN '{}' THEN '}' ELSE overlay(data::text PLACING ',' FROM 1) END
    )
"""
EVENTS_AT_A_TIME = 500


def lines_sql(match_id: str, after: str, up_to: str) -> str:
    """SQL for a stretch of a log, as the text inside a JSON array. Every argument is SQL."""
    return f"""array_to_string(ARRAY(
        SELECT {LINE} FROM games_event
        WHERE match_id = {match_id} AND number > {after} AND number <= {up_to}
        ORDER BY number
    ), ',')"""


STRETCH = f"SELECT {lines_sql('%s', '%s', '%s')}"


def logged(number: int, at: datetime, event: Event) -> Logged:
    return {"number": number, "type": event.type, "at": at, **event.as_logged()}


def log_of(match_id: UUID, after: int = 0, up_to: int | None = None) -> QuerySet[models.Event]:
    """With `up_to` a snapshot's version, the log matches that snapshot whatever has come since."""
    log = models.Event.objects.filter(match=match_id, number__gt=after).order_by("number")
    return log if up_to is None else log.filter(number__lte=up_to)


def read_logged(events: QuerySet[models.Event]) -> list[Logged]:
    return list(map(msgspec.json.decode, events.values_list(RawSQL(LINE, ()), flat=True)))


def as_events(game: AnyGame, log: list[Logged]) -> list[Event]:
    events: list[Event] = msgspec.convert(log, _list_of_events(game))
    return events


def events_not_undone(snapshot: Snapshot, after: int, up_to: int | None) -> list[tuple[int, Event]]:
    """A stretch of the log, without what was taken back, there or later."""
    match = snapshot.match
    end = min(up_to or match.version, match.version)
    log = read_logged(log_of(match.id, after, end))
    # Only real dice can be taken back, so no other match pays for the search.
    if match.dice == "real":
        log += read_logged(log_of(match.id, end, match.version).filter(type="undone"))
    numbers = (each["number"] for each in log)
    return without_undone(zip(numbers, as_events(snapshot.referee.game, log), strict=True))


def stretches_of(match_id: UUID, after: int, up_to: int | None) -> Iterator[str]:
    """As `lines_sql` gives them. Between them, other requests get the CPU and the connection."""

    def stretch(start: int) -> str:
        end = start + EVENTS_AT_A_TIME
        [(lines,)] = prepared.rows(STRETCH, [match_id, start, min(end, up_to or end)])
        give_back_the_connection()
        return str(lines)

    starts = takewhile(lambda n: up_to is None or n < up_to, count(after, EVENTS_AT_A_TIME))
    return with_pauses(takewhile(bool, map(stretch, starts)))


def events_of(snapshot: Snapshot, after: int, up_to: int | None) -> Iterator[Event]:
    kind = _list_of_events(snapshot.referee.game)
    stretches = stretches_of(snapshot.match.id, after, up_to)
    return chain.from_iterable(msgspec.json.decode(f"[{each}]", type=kind) for each in stretches)


def every_step(snapshot: Snapshot) -> Iterator[Played]:
    """Replay the log, undone steps too. This can take a second, so do it before locking."""
    log = list(events_of(snapshot, 0, snapshot.match.version))
    return with_pauses(steps(snapshot.referee, log))


def _list_of_events(game: AnyGame) -> Any:
    return list[Union[game.events]]  # type: ignore[name-defined]  # noqa: UP007
