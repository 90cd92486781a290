"""What gunicorn does with a request that is too large or too broken to reach Django whole."""

from contextlib import suppress
from typing import Any

import gevent
from gunicorn import util
from gunicorn.http.errors import ParseException

from config.http.problems import problem_response
from players.core.problems import Malformed, Problem, TooLarge

#: Enough for a client that sends a little too much before it reads to get its answer.
DISCARD_BYTES = 16 * 1024 * 1024
DISCARD_SECONDS = 2
PIECE = 16 * 1024


def discard_unread_body(request: Any) -> None:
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


def refuse_as_problems() -> None:
    """gunicorn refuses in HTML, and with no CORS header, which hides the reason from a script."""
    util.write_error = _write_problem


def _write_problem(client: Any, status: int, reason: str, message: str) -> None:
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
