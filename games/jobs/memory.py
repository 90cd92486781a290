"""Handing back the memory of a large job."""

import ctypes
import gc
from collections.abc import Callable
from typing import Any


def then_free_memory(run: Callable[[], Any], *job_and_worker: object) -> Any:
    """A task middleware. glibc keeps what a thread has freed for that thread's later use."""
    try:
        return run()
    finally:
        gc.collect()
        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)
