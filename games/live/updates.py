"""A match and its latest events, read and encoded once for all the streams that watch it."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import msgspec
from msgspec.json import Decoder

from games.live.frames import event_frame, match_json
from games.matches.event_log import Logged, lines_sql
from games.matches.snapshots import COLUMNS, Snapshot, snapshot_from
from games.narration.documents import narrated_events, narrated_match
from players.core.db import prepared

logger = logging.getLogger("trey")

#: The most events that are read or sent at a time.
PAGE = 200

NOT_SENT = f"greatest(coalesce(wanted.after, m.version), m.version - {PAGE})"
# One statement, so the events end exactly at the match's version.
LATEST = f"""
    SELECT {COLUMNS}, {lines_sql("m.id", NOT_SENT, "m.version")}, m.id
    FROM unnest(%s::uuid[], %s::int[]) wanted (id, after),
    LATERAL (SELECT * FROM games_match WHERE id = wanted.id OFFSET 0) m
"""

_events = Decoder(tuple[Logged, ...]).decode


class Encoded(NamedTuple):
    match: bytes
    event_frames: tuple[bytes, ...]


@dataclass(frozen=True)
class Update:
    snapshot: Snapshot
    #: The last few events, up to the snapshot's version.
    events: tuple[Logged, ...]
    plain: Encoded

    @classmethod
    def of(cls, snapshot: Snapshot, events: tuple[Logged, ...] = ()) -> "Update":
        return cls(snapshot, events, Encoded(match_json(snapshot), tuple(map(event_frame, events))))

    @cached_property
    def narrated(self) -> Encoded:
        """The narrated form, made with no statement when the first stream asks for it."""
        match = msgspec.json.decode(self.plain.match)
        frames = map(event_frame, narrated_events(match, self.events))
        return Encoded(msgspec.json.encode(narrated_match(match)), tuple(frames))

    def encoded(self, narrate: bool) -> Encoded:
        return self.narrated if narrate else self.plain

    @property
    def version(self) -> int:
        return self.snapshot.match.version

    @property
    def deadline(self) -> datetime | None:
        """After an outage the deadline changes though the version does not."""
        return self.snapshot.match.deadline

    @property
    def follows(self) -> int:
        """The number of the event that comes before `events`."""
        return self.version - len(self.events)


def read_updates(after: Mapping[str, int | None]) -> Iterator[Update]:
    """Each of these matches, with its events after the given number. None asks for no events."""
    for *match, events, match_id in prepared.rows(LATEST, [list(after), list(after.values())]):
        try:
            yield Update.of(snapshot_from(match), _events(f"[{events}]"))
        except Exception:
            # One damaged match must not silence the others.
            logger.exception("Match %s could not be read for its streams.", match_id)
