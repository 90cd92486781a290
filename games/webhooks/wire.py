"""A connection that a slow or talkative receiver cannot keep for long."""

import io
import socket
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from http.client import HTTPException
from typing import Any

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
