"""A match's event log: reading it a stretch at a time, and replaying it."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any, Union
from uuid import UUID

import msgspec
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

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

EVENTS_AT_A_TIME = 500
STRETCH = """
    SELECT number, type, at, data::text FROM games_event
    WHERE match_id = %s AND number > %s AND number <= %s ORDER BY number
"""


def logged(number: int, at: datetime, event: Event) -> Logged:
    return {"number": number, "type": event.type, "at": at, **event.as_logged()}


def log_of(match_id: UUID, after: int = 0, up_to: int | None = None) -> QuerySet[models.Event]:
    """With `up_to` a snapshot's version, the log matches that snapshot whatever has come since."""
    log = models.Event.objects.filter(match=match_id, number__gt=after).order_by("number")
    return log if up_to is None else log.filter(number__lte=up_to)


def read_logged(events: QuerySet[models.Event]) -> list[Logged]:
    rows = events.values_list("number", "type", "at", Cast("data", TextField()))
    return [logged_row(*row) for row in rows]


def logged_row(number: int, type: str, at: datetime, data: str) -> Logged:
    return {"number": number, "type": type, "at": at, **msgspec.json.decode(data)}


def as_events(game: AnyGame, log: list[Logged]) -> list[Event]:
    kind: Any = list[Union[game.events]]  # type: ignore[name-defined]  # noqa: UP007
    events: list[Event] = msgspec.convert(log, kind)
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


def stretches_of(match_id: UUID, after: int, up_to: int | None) -> Iterator[list[Logged]]:
    """The log in stretches. Between them, other requests get the CPU and the connection."""
    return with_pauses(_stretches(match_id, after, up_to))


def _stretches(match_id: UUID, after: int, up_to: int | None) -> Iterator[list[Logged]]:
    while up_to is None or after < up_to:
        end = after + EVENTS_AT_A_TIME
        rows = prepared.rows(STRETCH, [match_id, after, end if up_to is None else min(end, up_to)])
        give_back_the_connection()
        if rows:
            yield [logged_row(*row) for row in rows]
        if len(rows) < EVENTS_AT_A_TIME:
            return
        after = end


def every_step(snapshot: Snapshot) -> Iterator[Played]:
    """Replay the log, undone steps too. This can take a second, so do it before locking."""
    match, referee = snapshot.match, snapshot.referee
    log = []
    for stretch in stretches_of(match.id, 0, match.version):
        log += as_events(referee.game, stretch)
    return with_pauses(steps(referee, log))
