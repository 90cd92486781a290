"""Exports: a match with its whole log, which `trey verify` can check."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any
from uuid import UUID

import msgspec

from games.rules.verify import EXPORT_FORMAT
from games.snapshots.document import Match
from games.snapshots.log import Events, log_of, logged_row, read_logged
from games.snapshots.reading import read_matches
from games.snapshots.snapshot import Snapshot
from players.core.db import prepared

MATCHES_AT_A_TIME = 20
LOGS = """
    SELECT wanted.id, event.* FROM unnest(%s::uuid[], %s::int[]) wanted (id, version), LATERAL (
        SELECT number, type, at, data::text FROM games_event
        WHERE match_id = wanted.id AND number <= wanted.version ORDER BY number OFFSET 0
    ) event
"""


class MatchExport(Match, frozen=True):
    """The match with all its events. `trey verify` replays it and checks every die and result."""

    format: int
    events: Events


def export_of(snapshot: Snapshot) -> MatchExport:
    log = read_logged(log_of(snapshot.match.id, up_to=snapshot.match.version))
    return MatchExport.of(snapshot, format=EXPORT_FORMAT, events=log)


def exports_of(match_ids: Iterable[UUID]) -> Iterator[list[MatchExport]]:
    """In batches, each read with two statements, so that memory stays flat."""
    remaining = iter(match_ids)
    while snapshots := read_matches(list(islice(remaining, MATCHES_AT_A_TIME))):
        logs: dict[UUID, Events] = {snapshot.match.id: [] for snapshot in snapshots}
        versions = [snapshot.match.version for snapshot in snapshots]
        for match_id, *row in prepared.rows(LOGS, [list(logs), versions]):
            logs[match_id].append(logged_row(*row))
        yield [
            MatchExport.of(snapshot, format=EXPORT_FORMAT, events=logs[snapshot.match.id])
            for snapshot in snapshots
        ]


def json_with_matches(head: dict[str, Any], match_ids: Iterable[UUID]) -> Iterator[bytes]:
    """The pieces of `{"format": …, **head, "matches": [their exports]}`."""
    yield msgspec.json.encode({"format": EXPORT_FORMAT, **head})[:-1] + b',"matches":['
    for index, batch in enumerate(exports_of(match_ids)):
        yield (b"," if index else b"") + b",\n".join(map(msgspec.json.encode, batch))
    yield b"]}\n"
