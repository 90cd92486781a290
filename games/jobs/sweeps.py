"""Sweeps: functions that look in a table for what is due, again and again.

A move pays nothing for a sweep. Many processes may run the same one, so each claims its rows with
SKIP LOCKED, does a small batch, and returns something true if there may be more to do at once.
"""

import logging
import threading
from collections.abc import Callable, Mapping

from django.db import InterfaceError, OperationalError, connection
from django.utils.module_loading import import_string

logger = logging.getLogger("trey")


def start_sweeps(seconds_by_path: Mapping[str, float], stopping: threading.Event) -> None:
    """Each has a thread of its own, so that one that is slow or fails holds up no other."""
    for path, seconds in seconds_by_path.items():
        arguments = (import_string(path), seconds, stopping)
        threading.Thread(target=_repeat, args=arguments, name=path, daemon=True).start()


def _repeat(sweep: Callable[[], object], seconds: float, stopping: threading.Event) -> None:
    while not stopping.is_set():
        if not _has_more_after_running(sweep):
            stopping.wait(seconds)


def _has_more_after_running(sweep: Callable[[], object]) -> bool:
    try:
        return bool(sweep())
    except (OperationalError, InterfaceError):
        # The database is away. Requests and /healthz report that.
        pass
    except Exception:
        logger.exception("The sweep %s failed.", sweep.__name__)
    finally:
        connection.close()
    return False
