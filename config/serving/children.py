"""The clock process and the job process, which a server keeps beside its web workers."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

import django
from django.conf import settings

from games.jobs.sweeps import start_sweeps

#: A child that cannot even start is tried no more often than this.
RESTART_SECONDS = 2
STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT, signal.SIGHUP)
#: Of the job process.
NICENESS = 10
#: A job that needs longer is cut off, and another process runs it again.
GRACE_SECONDS = 3
#: A thread that is back from the database, perhaps holding a lock, waits this long for a busy one.
SWITCH_SECONDS = 0.001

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


def run_clocks_for(server: int) -> None:
    """The clock process is forked from the server, and so shares its memory."""
    import gevent

    from config.serving.database_waits import watch_the_database

    gevent.reinit()
    watch_the_database()
    start_sweeps(settings.CLOCK_SWEEPS, threading.Event())
    # The process may end at any moment: what a clock does to a match is one transaction.
    _wait_until_stopped(server)


def become_the_job_process_of(server: int) -> NoReturn:
    """Start as a new program. A fork would inherit gevent, under which threads take turns only
    when they choose to, so that one busy job would stop all the others.
    """
    os.nice(NICENESS)
    # Ctrl-C would end its start in a traceback. The server stops it all the same.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The same code as the server's, wherever that found it.
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    os.execve(sys.executable, [sys.executable, "-P", "-m", __name__, str(server)], variables)


def run_jobs(server: int | None = None) -> None:
    """Until told to stop. A job may still be running, so leave by `os._exit` afterwards."""
    from procrastinate.contrib.django import app

    from games.jobs.workers import work

    app.perform_import_paths()  # type: ignore[no-untyped-call]
    gc.freeze()
    sys.setswitchinterval(SWITCH_SECONDS)
    stopping = threading.Event()
    start_sweeps(settings.SWEEPS, stopping)
    working = threading.Thread(target=asyncio.run, args=[work(stopping)], daemon=True)
    working.start()
    _wait_until_stopped(server, meanwhile=working)
    stopping.set()
    working.join(GRACE_SECONDS)


def _wait_until_stopped(server: int | None, meanwhile: threading.Thread | None = None) -> None:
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


if __name__ == "__main__":
    django.setup()
    run_jobs(server=int(sys.argv[1]))
    os._exit(0)
