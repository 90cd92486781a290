"""Sweeps: functions that look in a table for what is due, again and again.

A move pays nothing for a sweep. Many processes may run the same one, so each claims its rows with
SKIP LOCKED, does a small batch, and returns something true if there may be more to do at once.
"""

import logging
import threading
from collections.abc import Callable, Mapping

from django.db import InterfaceError, OperationalError, connection
from django.utils.module_loading import import_string

from players.core.db.refused_writes import drop_a_read_only_connection, is_a_refused_write

SECONDS_AFTER_A_FAILURE = 1

logger = logging.getLogger("trey")


def start_sweeps(seconds_by_path: Mapping[str, float], stopping: threading.Event) -> None:
    """Each has a thread of its own, so that one that is slow or fails holds up no other."""
    for path, seconds in seconds_by_path.items():
        arguments = (import_string(path), seconds, stopping)
        threading.Thread(target=_repeat, args=arguments, name=path, daemon=True).start()


def _repeat(sweep: Callable[[], object], seconds: float, stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            pause = 0 if sweep() else seconds
        except Exception as error:
            if is_a_refused_write(error):
                drop_a_read_only_connection()
            elif not is_the_databases_fault(error):
                logger.exception("The sweep %s failed.", sweep.__name__)
            pause = max(seconds, SECONDS_AFTER_A_FAILURE)
        connection.close()
        stopping.wait(pause)


def is_the_databases_fault(error: Exception) -> bool:
    """Then it is no row's, and needs no line in the log: requests and /healthz report it."""
    return isinstance(error, OperationalError | InterfaceError) or is_a_refused_write(error)
