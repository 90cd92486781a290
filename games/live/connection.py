"""The socket under a stream: noticing that its reader has gone, and hanging up on one."""

import socket
import struct
from collections.abc import Callable
from contextlib import suppress

import gevent

READABLE = 1
RESET_ON_CLOSE = struct.pack("ii", 1, 0)


class ClientConnection:
    def __init__(self, client: socket.socket, when_gone: Callable[[], None]) -> None:
        self.client = client
        # A reader has nothing more to say, so the next thing to read is its goodbye.
        self.watcher = gevent.get_hub().loop.io(client.fileno(), READABLE)
        self.watcher.start(self._heard, when_gone)

    def hang_up(self) -> None:
        """Make a write that is waiting fail, and throw away what has not been sent."""
        with suppress(OSError):
            self.client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET_ON_CLOSE)
            self.client.shutdown(socket.SHUT_RDWR)

    def release(self) -> None:
        self.watcher.close()

    def _heard(self, when_gone: Callable[[], None]) -> None:
        self.watcher.stop()
        with suppress(OSError):
            if self.client.recv(1, socket.MSG_PEEK):
                # Stray bytes. If this reader goes, the next comment will fail to reach it.
                return
        when_gone()
