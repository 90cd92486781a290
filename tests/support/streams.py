"""Reading Server-Sent Events from a real server.

with Reader(server, f"{table.path}/stream", token=ada.token) as reader:
    assert reader.next().name == "match"
    frames = reader.up_to(table.match["version"])    # ends with that version's match
"""

import json
from http.client import HTTPConnection, IncompleteRead
from typing import Any, NamedTuple


class Frame(NamedTuple):
    """A comment is named "comment"."""

    name: str
    id: int | None
    data: Any


class Reader:
    def __init__(self, server, path, token=None, last_event_id=None, seconds=30):
        """`path` is under /api/v1. A read that waits for `seconds` raises TimeoutError."""
        headers = {"Accept": "text/event-stream"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        if last_event_id is not None:
            headers["Last-Event-ID"] = str(last_event_id)
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=seconds)
        self.connection.request("GET", "/api/v1" + path, headers=headers)
        self.response = self.connection.getresponse()
        self.status, self.headers = self.response.status, self.response.headers

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        self.response.close()
        self.connection.close()

    def next(self, comments=False):
        """The next frame, or None once the server has ended the stream."""
        assert self.status == 200, self.response.read()
        while (frame := parse(self._lines())) and frame.name == "comment" and not comments:
            pass
        return frame

    def up_to(self, version):
        frames = []
        while not frames or frames[-1].name != "match" or frames[-1].id < version:
            frames.append(self.next())
            assert frames[-1], f"The stream ended before version {version}."
        return frames

    def rest(self):
        return list(iter(self.next, None))

    def _lines(self):
        lines = []
        try:
            while (line := self.response.readline()) != b"\n":
                if not line:
                    return []
                lines.append(line.decode().rstrip("\n"))
        except (IncompleteRead, ConnectionError):
            return []
        return lines


def parse(lines):
    if not lines:
        return None
    fields = dict(line.split(": ", 1) for line in lines)
    id = int(fields["id"]) if "id" in fields else None
    if "event" not in fields:
        return Frame("comment", id, fields[""])
    return Frame(fields["event"], id, json.loads(fields["data"]))


def events_in(frames):
    return [frame.data for frame in frames if frame.name == "event"]


def frames_in(pieces):
    """The frames, but for comments, in what a stream in this process yields."""
    frames = (parse(text.splitlines()) for text in b"".join(pieces).decode().split("\n\n"))
    return [frame for frame in frames if frame and frame.name != "comment"]
