"""Callers at other addresses, many at once, and below the level of an HTTP library."""

import http.client
import json
import select
import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

PATIENCE = 10


def at(address):
    """The header with which a trusted proxy names its client."""
    return {"X-Forwarded-For": address}


def statuses(count, send):
    return [send().status_code for _ in range(count)]


def together(count, send):
    """How many of the simultaneous `send(n)` got each status."""
    with ThreadPoolExecutor(count) as pool:
        return Counter(response.status_code for response in pool.map(send, range(count)))


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), PATIENCE)


def head(path, *headers, method="POST"):
    lines = [f"{method} {path} HTTP/1.1", "Host: localhost", "Content-Type: application/json"]
    return "\r\n".join([*lines, *headers, "", ""]).encode("latin-1")


def exchange(server, start, forever=b""):
    """Send `start`, then `forever` until there is an answer: its status, and a problem's code."""
    with connect(server) as connection:
        with suppress(ConnectionError):
            connection.sendall(start)
            while forever and not select.select([connection], [], [], 0)[0]:
                connection.sendall(forever)
        response = http.client.HTTPResponse(connection)
        response.begin()
        if response.getheader("Content-Type") != "application/problem+json":
            return response.status, None
        return response.status, json.loads(response.read())["code"]
