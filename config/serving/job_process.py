"""The process that runs jobs and sweeps, for `trey serve` and as `trey worker`.

A server starts it as a new program. A fork would inherit gevent, under which threads take turns
only when they choose to, so that one busy job would stop all the others.
"""

import asyncio
import gc
import os
import signal
import sys
import threading
from typing import NoReturn

import django
from django.conf import settings

from config.serving.children import wait_until_told_to_stop

NICENESS = 10
#: A job that needs longer is cut off, and another process runs it again.
GRACE_SECONDS = 3
#: A thread that is back from the database, perhaps holding a lock, waits this long for a busy one.
SWITCH_SECONDS = 0.001


def become_the_job_process_of(server: int) -> NoReturn:
    os.nice(NICENESS)
    # Ctrl-C would end its start in a traceback. The server stops it all the same.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The same code as the server's, wherever that found it.
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    os.execve(sys.executable, [sys.executable, "-P", "-m", __name__, str(server)], variables)


def run_jobs(server: int | None = None) -> None:
    """Until told to stop. A job may still be running, so leave by `os._exit` afterwards."""
    from procrastinate.contrib.django import app

    from games.jobs.sweeps import start_sweeps
    from games.jobs.workers import work

    app.perform_import_paths()  # type: ignore[no-untyped-call]
    gc.freeze()
    sys.setswitchinterval(SWITCH_SECONDS)
    stopping = threading.Event()
    start_sweeps(settings.SWEEPS, stopping)
    working = threading.Thread(target=asyncio.run, args=[work(stopping)], daemon=True)
    working.start()
    wait_until_told_to_stop(server, meanwhile=working)
    stopping.set()
    working.join(GRACE_SECONDS)


if __name__ == "__main__":
    django.setup()
    run_jobs(server=int(sys.argv[1]))
    os._exit(0)
