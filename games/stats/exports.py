"""Exports: a match with its whole log, which `trey verify` can check."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any
from uuid import UUID

from django.http import HttpResponseBase, StreamingHttpResponse
from msgspec.json import encode

from games.matches.documents import Match
from games.matches.event_log import EVENTS_AT_A_TIME, Events, logged_row, stretches_of
from games.matches.snapshots import Snapshot, read_matches
from games.rules.formats import EXPORT_FORMAT
from games.stats.batches import batched
from games.stats.season_points import Calendars
from players.core.api.answers import reply
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses

MATCHES_AT_A_TIME = 20
#: In events. A longer match is sent as it is read, and is never whole in memory.
LONGEST_SENT_WHOLE = 5000
LOGS = """
    SELECT wanted.id, event.* FROM unnest(%s::uuid[], %s::int[]) wanted (id, version), LATERAL (
        SELECT number, type, at, data::text FROM games_event
        WHERE match_id = wanted.id AND number <= wanted.version ORDER BY number OFFSET 0
    ) event
"""


class MatchExport(Match, frozen=True):
    """The match with all its events. `trey verify` replays it and checks every die and result.

    `season` is the slug of the league's season that it was played in. `points` are what each seat
    earned in the league's standings, or null if the match does not count there.
    """

    format: int
    season: str | None = None
    points: list[float] | None = None
    events: Events = []


def export_of(snapshot: Snapshot) -> MatchExport:
    stretches = stretches_of(snapshot.match.id, 0, snapshot.match.version)
    return _export(snapshot, Calendars(), list(chain.from_iterable(stretches)))


def export_response(snapshot: Snapshot) -> HttpResponseBase:
    if snapshot.match.version <= LONGEST_SENT_WHOLE:
        return reply(export_of(snapshot))
    headers = {"Cache-Control": "private, no-cache"}
    return StreamingHttpResponse(
        _pieces(snapshot, Calendars()), "application/json", headers=headers
    )


def json_with_matches(head: dict[str, Any], match_ids: Iterable[UUID]) -> Iterator[bytes]:
    """Each match is read when its turn comes."""
    snapshots = chain.from_iterable(map(read_matches, batched(match_ids, MATCHES_AT_A_TIME)))
    return json_with_snapshots(head, snapshots, Calendars())


def json_with_snapshots(
    head: dict[str, Any], snapshots: Iterable[Snapshot], calendars: Calendars
) -> Iterator[bytes]:
    """The pieces of `{"format": …, **head, "matches": [their exports]}`.

    A log only grows, so each is given as it stood when its snapshot was taken.
    """
    yield encode({"format": EXPORT_FORMAT, **head})[:-1] + b',"matches":['
    separator = b""
    for batch in batched(snapshots, MATCHES_AT_A_TIME):
        logs = _short_logs(batch)
        for snapshot in with_pauses(batch):
            if (rows := logs.get(snapshot.match.id)) is not None:
                events = [logged_row(*row) for row in rows]
                yield separator + encode(_export(snapshot, calendars, events))
            else:
                yield from _pieces(snapshot, calendars, separator)
            separator = b",\n"
    yield b"]}\n"


def _export(snapshot: Snapshot, calendars: Calendars, events: Events) -> MatchExport:
    match, calendar, points = snapshot.match, calendars[snapshot.match.league_id], None
    places = [seat.place for seat in snapshot.seats if seat.place]
    if places and match.played_at and match.ranked and not match.voided:
        points = [round(float(each), 2) for each in calendar.points(match.played_at, places)]
    season = calendar.season_at(match.played_at)
    return MatchExport.of(
        snapshot, format=EXPORT_FORMAT, season=season, points=points, events=events
    )


def _pieces(snapshot: Snapshot, calendars: Calendars, before: bytes = b"") -> Iterator[bytes]:
    yield before + encode(_export(snapshot, calendars, [])).removesuffix(b"]}")
    for index, stretch in enumerate(stretches_of(snapshot.match.id, 0, snapshot.match.version)):
        yield (b"," if index else b"") + encode(stretch)[1:-1]
    yield b"]}"


def _short_logs(snapshots: list[Snapshot]) -> dict[UUID, list[Any]]:
    """The rows of those that fit in one stretch, all in one statement."""
    short = [each.match for each in snapshots if each.match.version <= EVENTS_AT_A_TIME]
    logs: dict[UUID, list[Any]] = {match.id: [] for match in short}
    rows = prepared.rows(LOGS, [list(logs), [match.version for match in short]])
    give_back_the_connection()
    for match_id, *row in rows:
        logs[match_id].append(row)
    return logs
