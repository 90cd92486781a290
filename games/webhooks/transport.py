"""Where a webhook may be sent, and one POST to a URL that a stranger chose.

A webhook may reach a public address, or a network that the operator lists. The name is looked up
once, and the connection goes to an address that was checked. No redirect is followed and no proxy
is used. Of the answer only the status and headers are read.
"""

import io
import re
import socket
import ssl
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache, partial
from http.client import HTTPException, parse_headers
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from games.models.webhook import LONGEST_URL

Connector = Callable[[tuple[str, int], float], socket.socket]
Address = IPv4Address | IPv6Address
Networks = Sequence[IPv4Network | IPv6Network]

GLOBAL_IPV6 = IPv6Network("2000::/3")
NAT64 = IPv6Network("64:ff9b::/96")
#: `is_global` lets some of these through, and which depends on the release of Python.
NOT_PUBLIC = [
    ip_network(each)
    for each in (
        "168.63.129.16",  # Azure's address for a machine's own host
        "192.0.0.0/24",  # protocol assignments
        "192.88.99.0/24",  # 6to4 relays
        "2001::/23",  # protocol assignments, Teredo among them
        "2002::/16",  # 6to4, which can hold any IPv4 address
        "3fff::/20",  # documentation
    )
]
HOST_NAME = re.compile(r"(?=.{1,253}$)([\w-]{1,63}\.)*[\w-]{1,63}\.?", re.ASCII)
#: Their webhooks take only messages in their own format, so every delivery would be refused.
CHAT_HOST = re.compile(r"(.+\.)?(discord\.(com|gg)|discordapp\.com|slack(-gov)?\.com)\.?")

MOST_ADDRESSES = 3
LONGEST_ANSWER = 32 * 1024
STATUS_LINE = re.compile(rb"HTTP/1\.\d +([1-9]\d\d)\s")
#: The same for a name that does not exist, so that private names cannot be found out.
NO_ADDRESS = "Its name has no public address."


def may_reach(address: Address, listed: Networks) -> bool:
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return _is_public(address) or any(address in network for network in listed)


def _is_public(address: Address) -> bool:
    if address in NAT64:
        return _is_public(IPv4Address(address.packed[-4:]))
    if isinstance(address, IPv6Address) and address not in GLOBAL_IPV6:
        return False
    excluded = address.is_multicast or any(address in network for network in NOT_PUBLIC)
    return address.is_global and not excluded


def url_fault(url: str, listed: Networks) -> str | None:
    """What can be told with no look-up. A name's addresses are checked at each delivery."""
    if len(url) > LONGEST_URL or not re.fullmatch("[!-~]+", url) or "\\" in url:
        return f"Give a URL of up to {LONGEST_URL} ASCII characters, with no space or backslash."
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return "Its host or port is malformed. Give a URL such as https://bot.example.org/trey."
    known = _addresses_meant_by(host)
    if (
        parts.scheme not in ("http", "https")
        or port == 0
        or not (known or HOST_NAME.fullmatch(host))
    ):
        return "Give a URL such as https://bot.example.org/trey."
    if "@" in parts.netloc:
        return "Leave out the user and password. Each delivery is signed with a secret."
    if CHAT_HOST.fullmatch(host):
        return (
            "Discord and Slack cannot read Trey's messages. Give the address of a bot that reads "
            "them and posts to your chat, such as docs/examples/chat_bot.py in Trey's source."
        )
    if known and not any(may_reach(address, listed) for address in known):
        return (
            "That address is not public. Give one that is, "
            "or ask whoever runs this server to list it in TREY_WEBHOOK_NETWORKS."
        )
    return None


def _addresses_meant_by(host: str) -> list[Address]:
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        return [IPv4Address("127.0.0.1"), IPv6Address("::1")]
    with suppress(ValueError):
        return [ip_address(host)]
    # As a resolver would, this reads 2130706433 and 0x7f.1 as addresses.
    with suppress(OSError):
        return [IPv4Address(socket.inet_aton(host))]
    return []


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
        wire.close()


def _within(seconds: float, look_up: Callable[[], list[str]]) -> list[str]:
    """The system's resolver takes no timeout, so a slow look-up is left to end by itself."""
    thread = ThreadPoolExecutor(1)
    try:
        return thread.submit(look_up).result(seconds)
    finally:
        thread.shutdown(wait=False)


def _exchange(wire: "Wire", target: str, headers: dict[str, str], body: bytes) -> Outcome:
    """http.client would take an interim answer, such as 103 Early Hints, for the final one."""
    headers |= {"Content-Length": str(len(body)), "Connection": "close"}
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    wire.sendall(f"POST {target} HTTP/1.1\r\n{head}\r\n".encode("ascii") + body)
    answer, status = io.BufferedReader(wire), 0
    while status < 200:
        if not (line := answer.readline()):
            raise ConnectionResetError
        if not (found := STATUS_LINE.match(line)):
            raise HTTPException
        status, retry_after = int(found[1]), parse_headers(answer).get("Retry-After", "")
    if status < 300:
        return Outcome(status)
    advice = " Redirects are not followed." if status < 400 else ""
    return Outcome(status, f"It answered {status}.{advice}", seconds_in(retry_after))


def seconds_in(retry_after: str) -> float:
    """The header gives seconds or a date. Anything else counts as 0."""
    if (text := retry_after.strip()).isdecimal():
        return float(text)
    with suppress(ValueError, OverflowError):
        at = parsedate_to_datetime(text)
        return max(0, (at.replace(tzinfo=at.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
    return 0


class Wire(io.RawIOBase):
    """A socket with one deadline for everything and a limit on what it reads.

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

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._room == 0:
            raise HTTPException
        count = self._in_time().recv_into(buffer, min(len(buffer), self._room))
        self._room -= count
        return count

    def close(self) -> None:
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
