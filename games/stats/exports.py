"""Exports: a match with its whole log, which `trey verify` can check."""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import Any
from uuid import UUID

from django.http import HttpResponseBase, StreamingHttpResponse
from msgspec import Raw
from msgspec.json import encode

from games.matches.documents import Match
from games.matches.event_log import EVENTS_AT_A_TIME, Events, lines_sql, stretches_of
from games.matches.snapshots import Snapshot, read_matches
from games.rules.formats import EXPORT_FORMAT
from games.stats.batches import batched
from games.stats.season_points import Calendars
from players.core.api.answers import reply
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses

MATCHES_AT_A_TIME = 40
#: In events. A longer match is sent as it is read, and is never whole in memory.
LONGEST_SENT_WHOLE = 5000
LOGS = f"""
    SELECT wanted.id, {lines_sql("wanted.id", "0", "wanted.version")}
    FROM unnest(%b::uuid[], %s::int[]) wanted (id, version)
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


def export_response(snapshot: Snapshot) -> HttpResponseBase:
    pieces = _pieces(snapshot, Calendars())
    if snapshot.match.version <= LONGEST_SENT_WHOLE:
        return reply(Raw(b"".join(pieces)))
    headers = {"Cache-Control": "private, no-cache"}
    return StreamingHttpResponse(pieces, "application/json", headers=headers)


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
    separators = chain([b""], repeat(b",\n"))
    for batch in batched(snapshots, MATCHES_AT_A_TIME):
        logs, unsent = _short_logs(batch), list[bytes]()
        for snapshot in with_pauses(batch):
            unsent.append(next(separators))
            if snapshot.match.id in logs:
                unsent += _pieces(snapshot, calendars, [logs[snapshot.match.id]])
            else:
                yield b"".join(unsent)
                yield from _pieces(snapshot, calendars)
                unsent.clear()
        yield b"".join(unsent)
    yield b"]}\n"


def _pieces(
    snapshot: Snapshot, calendars: Calendars, stretches: Iterable[str] | None = None
) -> Iterator[bytes]:
    """The JSON of a `MatchExport`. Its log is read, unless its `stretches` are given."""
    match, calendar, points = snapshot.match, calendars[snapshot.match.league_id], None
    places = [seat.place for seat in snapshot.seats if seat.place]
    if places and match.played_at and match.ranked and not match.voided:
        points = calendar.points(match.played_at, places)
    season = calendar.season_at(match.played_at)
    with_no_events = MatchExport.of(snapshot, format=EXPORT_FORMAT, season=season, points=points)
    yield encode(with_no_events).removesuffix(b"]}")
    for index, lines in enumerate(stretches or stretches_of(match.id, 0, match.version)):
        yield (b"," if index else b"") + lines.encode()
    yield b"]}"


def _short_logs(snapshots: list[Snapshot]) -> dict[UUID, str]:
    """Those that fit in one stretch, all in one statement."""
    short = [each.match for each in snapshots if each.match.version <= EVENTS_AT_A_TIME]
    rows = prepared.rows(LOGS, [[each.id for each in short], [each.version for each in short]])
    give_back_the_connection()
    return dict(rows)
