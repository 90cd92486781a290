"""Stands in front of a server, and makes its answers look like those of a later version."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

#: Fields whose values come from a list that may grow.
LISTED = {"status", "game", "kind", "source", "phase", "cause", "direction", "scoring", "gesture"}
#: It reuses the names of known events' fields, for values of other kinds.
TOASTED = {
    "number": 1,
    "at": "2030-01-01T00:00:00Z",
    "type": "toasted",
    "text": "Cheers.",
    "seat": "all",
    "dice": 3,
    "places": {"first": 0},
    "to": None,
}


def from_a_later_version(value):
    if isinstance(value, list):
        return [from_a_later_version(each) for each in value]
    if not isinstance(value, dict):
        return value
    later = {
        name: f"{inner}_again" if name in LISTED else from_a_later_version(inner)
        for name, inner in value.items()
    }
    if "events" in later:
        later["events"].insert(0, TOASTED)
    # The rows of Three Man's `table` are a map, in which a new key would be a new row.
    is_a_map = all(":" in name for name in value)
    return later if is_a_map else later | {"glasses": {"raised": True}}


@contextmanager
def later_server(server):
    """Its URL."""

    class Relay(BaseHTTPRequestHandler):
        def do_GET(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            answer = server.request(self.command, self.path, headers=dict(self.headers), data=sent)
            body = from_a_later_version(answer.json()) if answer.ok else answer.json()
            self.send_response_only(answer.status_code)
            self.send_header("Content-Type", answer.headers["Content-Type"])
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_port}"
        finally:
            relay.shutdown()
