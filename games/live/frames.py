"""The wire format. JSON holds no raw line break, so `data` is always one line."""

import msgspec
from django.conf import settings

from games.matches.documents import Match
from games.matches.event_log import Logged
from games.matches.snapshots import Snapshot

COMMENT = b": keep-alive\n\n"


def match_json(snapshot: Snapshot) -> bytes:
    return msgspec.json.encode(Match.of(snapshot))


def frame(name: str, data: bytes, id: int | None = None) -> bytes:
    id_line = b"" if id is None else b"id: %d\n" % id
    return b"%bevent: %b\ndata: %b\n\n" % (id_line, name.encode(), data)


def event_frame(event: Logged) -> bytes:
    return frame("event", msgspec.json.encode(event), event["number"])


def heartbeat_frame() -> bytes:
    return frame("heartbeat", msgspec.json.encode({"seconds": settings.STREAM_COMMENT_SECONDS}))


def position_frame(id: int) -> bytes:
    """A comment with an id. A browser notes the id, and misses nothing if it has to reconnect."""
    return b"id: %d\n%b" % (id, COMMENT)
