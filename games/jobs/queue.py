"""Declaring a job, and queueing it as part of the current transaction.

A job runs at least once, so running it again must resume its work or do nothing.
"""

import ctypes
import gc
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from django.db import InterfaceError, InternalError, OperationalError, transaction
from procrastinate import RetryStrategy
from procrastinate.contrib.django import app
from procrastinate.tasks import Task

from players.core.db import prepared
from players.core.problems import Busy


def then_free_memory(run: Callable[[], Any], *job_and_worker: object) -> Any:
    """A task middleware. glibc keeps what a thread has freed for that thread's later use."""
    try:
        return run()
    finally:
        gc.collect()
        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)


P = ParamSpec("P")
R = TypeVar("R")

#: After 1, 3, 5... seconds. Any other failure would only happen again.
WHEN_THE_DATABASE_WAS_BUSY = RetryStrategy(
    max_attempts=10,
    wait=1,
    linear_wait=2,
    retry_exceptions=[OperationalError, InterfaceError, InternalError, Busy],
)

# The lock keeps workers from starting that job before this transaction's changes can be seen.
HOLD_A_WAITING_JOB = """
    SELECT FROM procrastinate_jobs WHERE lock = %s AND status = 'todo'
    LIMIT 1 FOR KEY SHARE SKIP LOCKED
"""


def job(
    queue: str, retry: RetryStrategy = WHEN_THE_DATABASE_WAS_BUSY
) -> Callable[[Callable[P, R]], Task[P, R, P]]:
    """List the queue in `settings.JOB_QUEUES`, and the job's module in `settings.JOB_MODULES`."""
    return app.task(queue=queue, retry=retry, task_middleware=[then_free_memory])


@transaction.atomic
def defer_once(task: Task[Any, Any, Any], key: str, **arguments: Any) -> None:
    """Queue the job unless one with this key has yet to start. Two such never run at once.

    procrastinate's `queueing_lock` would abort the caller's transaction on a duplicate, make it
    wait for other transactions, and refuse to retry a job while its successor waits.
    """
    if not prepared.rows(HOLD_A_WAITING_JOB, [key]):
        task.configure(lock=key).defer(**arguments)
