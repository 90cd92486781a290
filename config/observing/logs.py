"""Logs as one JSON object a line, with anything that might be a secret taken out."""

import json
import logging
import os
import re
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from json.encoder import encode_basestring_ascii as quoted

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

ACCEPTABLE_ID = re.compile(r"[A-Za-z0-9._-]{1,39}")
LONGEST_PATH = 200

current_request: ContextVar[str | None] = ContextVar("request_id", default=None)

# Query strings carry tickets and codes. Tokens and match secrets are long runs with no space.
SECRETS = re.compile(r"(?<=\?)[^\s=]+=\S*|(?<=bearer )\S+|[\w-]{40,}", re.IGNORECASE | re.ASCII)


def redact(text: str) -> str:
    return SECRETS.sub("[redacted]", text)


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def advise_on_hosts(record: logging.LogRecord) -> bool:
    """A filter. Django's advice on an unknown host names a setting that operators do not have."""
    record.msg = record.getMessage().replace("to ALLOWED_HOSTS", "as the host of TREY_PUBLIC_URL")
    record.args = record.exc_info = None
    return True


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, object] = {
            "time": timestamp(),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": redact(record.getMessage()),
        }
        if request_id := current_request.get():
            entry["request_id"] = request_id
        if record.exc_info and record.exc_info[1]:
            entry["errors"] = _chain_of(record.exc_info[1])
        return json.dumps(entry)


def _chain_of(error: BaseException) -> list[dict[str, object]]:
    """The error, then what caused it, and so on."""
    chain: list[BaseException] = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    return [
        {
            "type": type(link).__name__,
            # After its first line, a database error quotes the statement and the row.
            "message": redact(str(link).partition("\n")[0]),
            "traceback": [
                f"{frame.filename}:{frame.lineno} in {frame.name}"
                for frame in traceback.extract_tb(link.__traceback__)
            ],
        }
        for link in chain
    ]


class ObserveRequests:
    """The outermost middleware: gives each request an id, a line in the log and its metrics."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.logs_requests = logging.getLogger("trey.request").isEnabledFor(logging.INFO)
        self.count = None
        if settings.METRICS_TOKEN:
            from config.observing.metrics import count_request

            self.count = count_request

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        request_id = request.META.get("HTTP_X_REQUEST_ID")
        if not request_id or not ACCEPTABLE_ID.fullmatch(request_id):
            request_id = os.urandom(8).hex()
        current_request.set(request_id)
        response = self.get_response(request)
        response.headers["X-Request-Id"] = request_id
        seconds = time.perf_counter() - started
        if self.logs_requests:
            _log(request, request_id, response.status_code, seconds)
        if self.count:
            self.count(request, response, seconds)
        return response


def _log(request: HttpRequest, request_id: str, status: int, seconds: float) -> None:
    """Write the line directly, since every move pays for it and `logging` costs far more.

    It has no query string, header or body, which is where secrets travel.
    """
    path = request.path[:LONGEST_PATH]
    if status == 404:
        path = redact(path)
    line = (
        f'{{"time": "{timestamp()}", "level": "info", "logger": "trey.request", '
        f'"request_id": "{request_id}", "client": {quoted(request.META.get("REMOTE_ADDR", ""))}, '
        f'"method": {quoted(request.method or "")}, "path": {quoted(path)}, '
        f'"status": {status}, "ms": {seconds * 1000:.1f}}}\n'
    )
    # The move is committed by now, and a full disk or a closed pipe must not hide its answer.
    with suppress(OSError):
        sys.stderr.write(line)
