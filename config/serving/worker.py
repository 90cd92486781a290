"""A web worker: its hooks, its stopping, and the requests that never reach Django whole."""

import signal
import time
import warnings
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any

import gevent
from django.conf import settings
from django.utils.module_loading import import_string
from gevent import monkey, socket
from gevent.pool import Pool
from gunicorn import util
from gunicorn.http import wsgi
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker

from config.http.problems import problem_response
from config.serving.connections import Client, FairServer
from config.serving.database_waits import watch_the_database
from players.core.problems import Malformed, Problem, TooLarge

HEARTBEAT_SECONDS = 0.2
#: Enough for a client that sends a little too much before it reads to get its answer.
DISCARD_BYTES = 16 * 1024 * 1024
DISCARD_SECONDS = 2
PIECE = 16 * 1024


class Worker(GeventWorker):  # type: ignore[misc]
    open_requests = 0
    sockets: list[Any]
    loads: memoryview
    place: int

    def patch(self) -> None:
        """`config.cli` patched most of the standard library before the fork. This is the rest."""
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", monkey.MonkeyPatchWarning)
            monkey.patch_all()
        util.write_error = _write_problem
        wsgi.Response = OneWriteResponse
        self.sockets = [socket.socket(fileno=shared.sock.detach()) for shared in self.sockets]

    def run(self) -> None:
        watch_the_database()
        for path in settings.WORKER_STARTED:
            import_string(path)()
        (listener,) = self.sockets
        handle, pool = partial(self.handle, listener), Pool(self.worker_connections)
        server = FairServer(self.loads, self.place, listener, handle=handle, spawn=pool)
        server.start()
        while self.alive:
            self.notify()
            gevent.sleep(HEARTBEAT_SECONDS)
        server.close()
        for path in settings.WORKER_STOPPING:
            import_string(path)()
        self.finish_requests()

    def finish_requests(self) -> None:
        """Wait for requests only. gunicorn's own worker also waits for idle connections."""
        deadline = time.monotonic() + self.cfg.graceful_timeout - 1
        while self.open_requests and time.monotonic() < deadline:
            gevent.sleep(0.02)

    def handle(self, listener: Any, accepted: Any, address: Any) -> None:
        super().handle(listener, Client.taking_over(accepted), address)

    def handle_request(self, listener: Any, request: Any, client: Client, address: Any) -> None:
        self.open_requests += 1
        client.patience = settings.CLIENT_TIMEOUT
        try:
            super().handle_request(listener, request, client, address)
        finally:
            self.open_requests -= 1
        _discard_unread_body(request)
        client.patience = None

    def init_signals(self) -> None:
        super().init_signals()
        # A closed terminal signals every process. Whether to stop is for the arbiter to say.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    def handle_quit(self, number: int, frame: FrameType | None) -> None:
        # Ctrl-C reaches every process of the terminal's job, and is no reason to drop a request.
        if number == signal.SIGINT:
            self.handle_exit(number, frame)
        else:
            super().handle_quit(number, frame)


class _Pieces(list[bytes]):
    sendall = list[bytes].append


class OneWriteResponse(wsgi.Response):  # type: ignore[misc]
    """gunicorn writes the headers and the body apart, and each write wakes the client."""

    sock: Any

    def write(self, body: bytes) -> None:
        if self.headers_sent:
            super().write(body)
            return
        client, pieces = self.sock, _Pieces()
        self.sock = pieces
        try:
            super().write(body)
        finally:
            self.sock = client
        client.sendall(b"".join(pieces))


def _discard_unread_body(request: Any) -> None:
    """Clear the connection for its next request, or else have it closed.

    gunicorn would read an endless body for ever, and give no other request a turn meanwhile.
    """
    with suppress(OSError, ParseException):
        if not request.body.read(1):
            return
        with gevent.Timeout(DISCARD_SECONDS, False):
            for _ in range(DISCARD_BYTES // PIECE):
                if not request.body.read(PIECE):
                    return
                gevent.sleep(0)
    raise StopIteration


def _write_problem(client: Any, status: int, reason: str, message: str) -> None:
    """gunicorn refuses in HTML, and with no CORS header, which hides the reason from a script."""
    response = problem_response(_problem(status))
    response.headers["Access-Control-Allow-Origin"] = "*"
    response.headers["Connection"] = "close"
    first_line = f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n"
    util.write_nonblock(client, first_line.encode() + response.serialize())


def _problem(status: int) -> Problem:
    problem: Problem
    if status == 414:
        problem = TooLarge("A path with its query is at most 4 KiB. Send a shorter one.")
    elif status == 431:
        problem = TooLarge("Send at most 100 headers, of at most 8 KiB each.")
    elif status == 500:
        problem = Problem("The fault is the server's. Report it.")
        problem.code = "server_error"
    else:
        return Malformed("That is not well-formed HTTP/1.1. Check its first line and headers.")
    problem.status = status
    return problem
