"""What every kind of stream does: wait for news with no database connection, and pass it on."""

import socket
import struct
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar
from uuid import UUID

import gevent
from django.conf import settings
from django.db import InterfaceError, OperationalError
from gevent.event import Event
from gevent.lock import Semaphore

from games.live.frames import COMMENT, heartbeat_frame
from games.live.updates import Update
from players.core.caller import Caller
from players.core.db.retries import give_back_the_connection

READABLE = 1
RESET_ON_CLOSE = struct.pack("ii", 1, 0)

T = TypeVar("T")

#: A stream keeps this many updates. Further behind, it reads what it dropped from the database.
MOST_WAITING = 32
RETRY_SECONDS = 0.5

#: Streams that catch up all at once leave the rest of the pool to the moves.
_catching_up = Semaphore(2)


class ClientConnection:
    """A reader's socket, watched so that its stream ends as soon as the reader goes."""

    def __init__(self, client: socket.socket, when_gone: Callable[[], None]) -> None:
        self.client = client
        # A reader sends nothing after its request, so a readable socket has been closed.
        self.watcher = gevent.get_hub().loop.io(client.fileno(), READABLE)
        self.watcher.start(self._on_readable, when_gone)

    def hang_up(self) -> None:
        """Make a write that is waiting fail, and throw away what has not been sent."""
        with suppress(OSError):
            self.client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET_ON_CLOSE)
            self.client.shutdown(socket.SHUT_RDWR)

    def release(self) -> None:
        self.watcher.close()

    def _on_readable(self, when_gone: Callable[[], None]) -> None:
        self.watcher.stop()
        with suppress(OSError):
            if self.client.recv(1, socket.MSG_PEEK):
                # Stray bytes. If this reader goes, the next comment will fail to reach it.
                return
        when_gone()


class Ended(Exception):
    """The stream came to its end in the middle of a read."""


class Stream(ABC):
    def __init__(self, topic: UUID | int, viewer: Caller | None) -> None:
        #: The id of the match, the account or the league, as notices spell it.
        self.topic = str(topic)
        self.viewer = viewer
        self.inbox: deque[Update] = deque(maxlen=MOST_WAITING)
        self.connection: ClientConnection | None = None
        self.ended = False
        #: Whether to keep alive with an event, which a script can see, in place of a comment.
        self.heartbeat = False
        self._writing = False
        self._woken = Event()

    @abstractmethod
    def opening(self) -> Iterator[bytes]:
        """What to send first. There must be something, or the headers do not go out."""

    @abstractmethod
    def news(self) -> Iterator[bytes]:
        """What to send on being woken."""

    def offer(self, update: Update) -> None:
        self.inbox.append(update)
        self.wake()

    def wake(self) -> None:
        self._woken.set()

    def end(self) -> None:
        self.ended = True
        self.wake()
        if self.connection and self._writing:
            self.connection.hang_up()

    def body(self) -> Iterator[bytes]:
        try:
            for piece in self._pieces():
                self._writing = True
                yield piece
                self._writing = False
                if self.ended:
                    return
        except Ended:
            return

    def read(self, query: Callable[[], T]) -> T:
        """Borrow a connection for one query, and wait for the database if it is away."""
        while True:
            with _catching_up:
                if self.ended:
                    raise Ended
                try:
                    return query()
                except (OperationalError, InterfaceError):
                    pass
                finally:
                    give_back_the_connection()
            gevent.sleep(RETRY_SECONDS)

    def _pieces(self) -> Iterator[bytes]:
        yield from self.opening()
        if self.heartbeat:
            yield heartbeat_frame()
        comment_at = time.monotonic() + settings.STREAM_COMMENT_SECONDS
        while not self.ended:
            self._woken.wait(max(0, comment_at - time.monotonic()))
            self._woken.clear()
            if self.ended:
                return
            yield from self.news()
            if time.monotonic() >= comment_at:
                yield heartbeat_frame() if self.heartbeat else COMMENT
                comment_at = time.monotonic() + settings.STREAM_COMMENT_SECONDS
