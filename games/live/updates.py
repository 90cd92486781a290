"""A match and its latest events, read and encoded once for all the streams that watch it."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from msgspec.json import Decoder

from games.live.frames import event_frame, match_json
from games.snapshots.log import logged_row
from games.snapshots.reading import COLUMNS, snapshot_from
from games.snapshots.snapshot import Snapshot
from players.core.db import prepared

logger = logging.getLogger("trey")

#: The most events that are read or sent at a time.
PAGE = 200

# One statement, so the events end exactly at the match's version.
LATEST = f"""
    SELECT {COLUMNS}, array_to_json(ARRAY(
        SELECT json_build_array(e.number, e.type, e.at, e.data::text) FROM games_event e
        WHERE e.match_id = m.id
            AND e.number > greatest(coalesce(wanted.after, m.version), m.version - {PAGE})
        ORDER BY e.number
    ))::text, m.id
    FROM unnest(%s::uuid[], %s::int[]) wanted (id, after),
    LATERAL (SELECT * FROM games_match WHERE id = wanted.id OFFSET 0) m
"""

_events = Decoder(list[tuple[int, str, datetime, str]]).decode


@dataclass(frozen=True, slots=True)
class Update:
    snapshot: Snapshot
    json: bytes
    #: The frames of the last few events, up to the snapshot's version.
    events: tuple[bytes, ...]

    @classmethod
    def of(cls, snapshot: Snapshot, events: tuple[bytes, ...] = ()) -> "Update":
        return cls(snapshot, match_json(snapshot), events)

    @property
    def version(self) -> int:
        return self.snapshot.match.version

    @property
    def deadline(self) -> datetime | None:
        """After an outage it changes though the version does not."""
        return self.snapshot.match.deadline

    @property
    def follows(self) -> int:
        """The number of the event before its first."""
        return self.version - len(self.events)


def read_updates(after: Mapping[str, int | None]) -> Iterator[Update]:
    """Each of these matches, with its events after the given number. None asks for no events."""
    for *match, events, match_id in prepared.rows(LATEST, [list(after), list(after.values())]):
        try:
            frames = tuple(event_frame(logged_row(*event)) for event in _events(events))
            yield Update.of(snapshot_from(match), frames)
        except Exception:
            # One damaged match must not silence the others.
            logger.exception("Match %s could not be read for its streams.", match_id)
