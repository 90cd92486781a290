"""One POST to a URL that a stranger chose.

The name is looked up once, and the connection goes to an address that was checked. No redirect is
followed and no proxy is used. Of the answer only the status and headers are read.
"""

import io
import socket
import ssl
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache, partial
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from games.webhooks.addresses import may_reach

LONGEST_ANSWER = 32 * 1024

Connector = Callable[[tuple[str, int], float], socket.socket]


class Wire(io.RawIOBase):
    """A socket for http.client, with one deadline for everything and a limit on what it reads.

    A socket's own timeout starts again at each byte, so a trickle would never meet it.
    """

    def __init__(self, seconds: float) -> None:
        self._deadline, self._room = time.monotonic() + seconds, LONGEST_ANSWER
        self._socket: socket.socket | None = None

    def connect(self, addresses: list[tuple[str, int]], connector: Connector) -> None:
        for address in addresses[:-1]:
            with suppress(OSError):
                self._socket = connector(address, self._time_left() / len(addresses))
                return
        self._socket = connector(addresses[-1], self._time_left())

    def secure(self, host: str) -> None:
        self._socket = _tls().wrap_socket(self._in_time(), server_hostname=host.rstrip("."))

    def sendall(self, data: bytes) -> None:
        while data:
            data = data[self._in_time().send(data) :]

    def makefile(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._room == 0:
            raise HTTPException
        count = self._in_time().recv_into(buffer, min(len(buffer), self._room))
        self._room -= count
        return count

    def close(self) -> None:
        """http.client closes its socket while it still holds a file that reads from it."""

    def hang_up(self) -> None:
        if self._socket:
            self._socket.close()

    def _in_time(self) -> socket.socket:
        assert self._socket
        self._socket.settimeout(self._time_left())
        return self._socket

    def _time_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return left


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


MOST_ADDRESSES = 3
#: It is the same for a name that does not exist, so that private names cannot be found out.
NO_ADDRESS = "Its name has no public address."


@dataclass(frozen=True)
class Outcome:
    status: int | None = None
    #: Empty if it was delivered.
    error: str = ""
    retry_after: float = 0


def resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def post(
    url: str,
    headers: Mapping[str, str],
    body: bytes,
    resolver: Callable[[str, int], list[str]] = resolve,
    connector: Connector = socket.create_connection,
) -> Outcome:
    parts, wire = urlsplit(url), Wire(settings.WEBHOOK_TIMEOUT)
    host, is_secure = parts.hostname or "", parts.scheme == "https"
    port = parts.port or (443 if is_secure else 80)
    try:
        found = _within(settings.WEBHOOK_TIMEOUT, partial(resolver, host, port))
    except (OSError, UnicodeError):
        found = []
    allowed = [each for each in found if may_reach(ip_address(each), settings.WEBHOOK_NETWORKS)]
    if not allowed:
        return Outcome(error=NO_ADDRESS)
    try:
        wire.connect([(each, port) for each in allowed[:MOST_ADDRESSES]], connector)
        if is_secure:
            wire.secure(host)
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        return _exchange(wire, target, {"Host": parts.netloc, **headers}, body)
    except TimeoutError:
        return Outcome(error=f"It did not answer within {settings.WEBHOOK_TIMEOUT} s.")
    except ssl.SSLError:
        return Outcome(error="TLS failed. Check its certificate.")
    except OSError:
        return Outcome(error="The connection failed.")
    except (HTTPException, ValueError):
        return Outcome(error="Its answer was not HTTP, or had too many bytes of headers.")
    finally:
        wire.hang_up()


def _within(seconds: float, look_up: Callable[[], list[str]]) -> list[str]:
    """The system's resolver takes no timeout, so a slow look-up is left to end by itself."""
    thread = ThreadPoolExecutor(1)
    try:
        return thread.submit(look_up).result(seconds)
    finally:
        thread.shutdown(wait=False)


def _exchange(wire: Wire, target: str, headers: dict[str, str], body: bytes) -> Outcome:
    connection = HTTPConnection("")
    connection.sock, connection.auto_open = wire, False
    connection.request("POST", target, body, headers | {"Connection": "close"})
    with connection.getresponse() as answer:
        status, retry_after = answer.status, answer.headers.get("Retry-After", "")
    if 200 <= status < 300:
        return Outcome(status)
    advice = " Redirects are not followed." if 300 <= status < 400 else ""
    return Outcome(status, f"It answered {status}.{advice}", seconds_in(retry_after))


def seconds_in(retry_after: str) -> float:
    """The header gives seconds or a date. Anything else counts as 0."""
    if (text := retry_after.strip()).isdecimal():
        return float(text)
    with suppress(ValueError, OverflowError):
        at = parsedate_to_datetime(text)
        return max(0, (at.replace(tzinfo=at.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
    return 0
