"""The processes that a server keeps beside its web workers."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

#: One that cannot even start is tried no more often than this.
RESTART_SECONDS = 2
STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT, signal.SIGHUP)

logger = logging.getLogger("trey")


@dataclass
class Child:
    name: str
    #: Called after the fork, with the server's process id.
    run: Callable[[int], None]
    pid: int = 0
    next_start: float = 0

    def keep_running(self, after_fork: Callable[[], None]) -> None:
        if self.is_running() or time.monotonic() < self.next_start:
            return
        if self.next_start:
            logger.warning("The %s process has ended. Starting it again.", self.name)
        self.next_start, server = time.monotonic() + RESTART_SECONDS, os.getpid()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                after_fork()
                self.run(server)
            except Exception:
                logger.exception("The %s process failed.", self.name)
            finally:
                # What is further up the stack is the server's to unwind.
                os._exit(0)

    def is_running(self) -> bool:
        try:
            if self.pid and os.waitpid(self.pid, os.WNOHANG)[0]:
                self.pid = 0
        except ChildProcessError:
            # gunicorn reaps every child, its own or not.
            self.pid = 0
        return bool(self.pid)

    def send(self, number: int) -> None:
        if self.is_running():
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def end_by(self, deadline: float) -> None:
        while self.is_running() and time.monotonic() < deadline:
            time.sleep(0.02)
        self.send(signal.SIGKILL)


def wait_until_told_to_stop(server: int | None, meanwhile: threading.Thread | None = None) -> None:
    """Until a signal comes, the server is gone, or the thread that does the work has ended."""
    signals: list[int] = []
    for number in STOP_SIGNALS:
        # nohup has set SIGHUP to be ignored, and so it must stay.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, _: signals.append(number))
    while not signals and server in (None, os.getppid()):
        if meanwhile and not meanwhile.is_alive():
            return
        time.sleep(0.1)
