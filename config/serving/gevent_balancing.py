"""Sharing connections evenly between workers.

The kernel gives a connection to whichever worker asks first, which is often the same one. A client
then keeps it for thousands of moves, so one worker would do nearly all the work.
"""

import mmap
from typing import Any

from gevent.server import StreamServer
from gunicorn.arbiter import Arbiter

#: How long a worker leaves a new connection for one that has fewer, before taking it after all.
HEAD_START_SECONDS = 0.005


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
