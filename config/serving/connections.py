"""Clients' connections: sharing them between workers, and giving up on one that is too slow."""

import errno
import mmap
import struct
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from gevent import socket
from gevent.server import StreamServer
from gunicorn.arbiter import Arbiter

#: How long a worker leaves a new connection for one that has fewer, before taking it after all.
HEAD_START_SECONDS = 0.005
#: A client that keeps up this many bytes a second may take as long as it needs.
LEAST_RATE = 1000
#: The kernel would take megabytes for a client, and then seem stuck until a third had gone.
MOST_UNSENT = 16 * 1024
#: A Python built for old kernels, as conda's is, lacks the name. 25 is Linux's number for it.
TCP_NOTSENT_LOWAT = getattr(socket, "TCP_NOTSENT_LOWAT", 25)
DROP_WHAT_IS_UNSENT = struct.pack("ii", 1, 0)


class Loads:
    """Each worker's number of open connections, in memory that the fork leaves shared."""

    def __init__(self, workers: int) -> None:
        self.counts = memoryview(mmap.mmap(-1, 4 * workers)).cast("i")

    def assign(self, arbiter: Arbiter, worker: Any) -> None:
        """Before the fork. A worker that replaces another takes over its place."""
        taken = {each.place for each in arbiter.WORKERS.values()}
        worker.place = min(set(range(len(self.counts))) - taken, default=0)
        worker.loads = self.counts
        self.counts[worker.place] = 0


class FairServer(StreamServer):  # type: ignore[misc]
    """The kernel gives a connection to whichever worker asks first, which is often the same one.

    A client then keeps it for thousands of moves, so one worker would do nearly all the work.
    """

    max_accept = 1

    def __init__(self, loads: memoryview, place: int, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.loads, self.place, self.has_waited = loads, place, False

    def do_read(self) -> Any:
        if not self.has_waited and self.loads[self.place] > min(self.loads):
            self.stop_accepting()
            self._timer = self.loop.timer(HEAD_START_SECONDS)
            self._timer.start(self._take_one_that_is_left)
            return None
        if accepted := super().do_read():
            self.loads[self.place] += 1
        return accepted

    def do_close(self, *connection: Any) -> None:
        self.loads[self.place] -= 1
        super().do_close(*connection)

    def _take_one_that_is_left(self) -> None:
        self.start_accepting()
        self.has_waited = True
        self._do_read()
        self.has_waited = False


class TooSlow(ConnectionResetError):
    """gunicorn takes it for a client that has gone, and logs no fault."""

    def __init__(self) -> None:
        super().__init__(errno.ECONNRESET, "The client is too slow.")


class Client(socket.socket):  # type: ignore[misc]
    """During a request, waiting for the client uses up its patience and each byte earns some back.

    Time in which the server has nothing to send, as on a quiet stream, is not waiting.
    """

    #: In seconds. None between requests, where gunicorn's `keepalive` is the limit.
    patience: float | None = None
    broke_off = False

    @classmethod
    def taking_over(cls, accepted: Any) -> "Client":
        client = cls(accepted.family, accepted.type, accepted.proto, accepted.detach())
        # A sandbox's kernel may refuse the option, and a client can be served without it.
        with suppress(OSError):
            client.setsockopt(socket.IPPROTO_TCP, TCP_NOTSENT_LOWAT, MOST_UNSENT)
        return client

    def recv(self, *args: Any) -> bytes:
        if self.broke_off:
            raise TooSlow
        try:
            received: bytes = self._patiently(super().recv, args)
        except TooSlow:
            # What comes later is the rest of a body, and must not be read as a request.
            self.broke_off = True
            raise
        self._earn(len(received))
        return received

    def send(self, *args: Any) -> int:
        try:
            sent: int = self._patiently(super().send, args)
        except TooSlow:
            self.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, DROP_WHAT_IS_UNSENT)
            raise
        self._earn(sent)
        return sent

    def sendall(self, data: bytes) -> None:
        unsent = memoryview(data)
        while unsent:
            unsent = unsent[self.send(unsent) :]

    def _patiently(self, transfer: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        if self.patience is None:
            return transfer(*args)
        began = time.monotonic()
        self.settimeout(max(self.patience, 0.001))
        try:
            return transfer(*args)
        except TimeoutError:
            raise TooSlow from None
        finally:
            self.settimeout(None)
            self.patience -= time.monotonic() - began

    def _earn(self, size: int) -> None:
        if self.patience is not None:
            self.patience = min(self.patience + size / LEAST_RATE, settings.CLIENT_TIMEOUT)
