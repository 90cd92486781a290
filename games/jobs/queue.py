"""The queue of jobs: declaring one, queueing it, and looking after what waits.

A job runs at least once, so running it again must resume its work or do nothing.
"""

import ctypes
import gc
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.contrib.sessions.backends.db import SessionStore
from django.db import InterfaceError, InternalError, OperationalError, transaction
from django.db.models.functions import Now
from procrastinate import RetryStrategy
from procrastinate.contrib.django import app
from procrastinate.tasks import Task

from games.models import StandingsLease
from players.core.db import prepared
from players.core.problems import Busy

P = ParamSpec("P")
R = TypeVar("R")

#: After 1, 3, 5... seconds. Any other failure would only happen again.
WHEN_THE_DATABASE_WAS_BUSY = RetryStrategy(
    max_attempts=10,
    wait=1,
    linear_wait=2,
    retry_exceptions=[OperationalError, InterfaceError, InternalError, Busy],
)
#: Release 1.1 stored its jobs under these names, and its databases and backups still hold some.
FORMER_NAMES = {
    "purge": ["games.jobs.upkeep.purge_old_jobs"],
    "store_long_review": ["games.reviews.storing.store_long_review"],
    "work_on_upload": ["games.leagues.imports.results.uploaded.work_on_upload"],
}
FAILURES_KEPT_HOURS = 7 * 24

# The lock keeps workers from starting that job before this transaction's changes can be seen.
HOLD_A_WAITING_JOB = """
    SELECT FROM procrastinate_jobs WHERE lock = %s AND status = 'todo'
    LIMIT 1 FOR KEY SHARE SKIP LOCKED
"""
BY_QUEUE = """
    SELECT queue_name, count(due_at), count(*) FILTER (WHERE status = 'doing'),
        count(*) FILTER (WHERE status = 'failed'),
        greatest(extract(epoch FROM now() - min(due_at)), 0)::float8
    FROM procrastinate_jobs job LEFT JOIN LATERAL (
        SELECT max(at) AS due_at FROM procrastinate_events
        WHERE job_id = job.id AND status = 'todo' AND (scheduled_at > now()) IS NOT TRUE
    ) latest_event ON true
    GROUP BY queue_name
"""


def job(name: str = "", *, queue: str) -> Callable[[Callable[P, R]], Task[P, R, P]]:
    """A waiting job is stored by its `name` and arguments, so both must outlast a release.

    List the queue in `settings.JOB_QUEUES`, and the job's module in `settings.JOB_MODULES`.
    """
    return lambda function: app.task(
        name=name or function.__name__,
        aliases=FORMER_NAMES.get(name or function.__name__),
        queue=queue,
        retry=WHEN_THE_DATABASE_WAS_BUSY,
        task_middleware=[_then_free_memory],
    )(function)


def _then_free_memory(run: Callable[[], Any], *job_and_worker: object) -> Any:
    """glibc keeps what a thread has freed for that thread's later use."""
    try:
        return run()
    finally:
        gc.collect()
        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)


@transaction.atomic
def defer_once(task: Task[Any, Any, Any], key: str, **arguments: Any) -> None:
    """Queue the job unless one with this key has yet to start. Two such never run at once.

    procrastinate's `queueing_lock` would abort the caller's transaction on a duplicate, make it
    wait for other transactions, and refuse to retry a job while its successor waits.
    """
    if not prepared.rows(HOLD_A_WAITING_JOB, [key]):
        task.configure(lock=key).defer(**arguments)


@app.periodic(cron="0 * * * *")
@app.task(name="purge", aliases=FORMER_NAMES["purge"], queue="upkeep", queueing_lock="purge")
async def purge(timestamp: int) -> None:
    """Delete expired sign-ins, the leases of workers that were killed, and old jobs.

    A job that succeeds is deleted at once. The others stay a while, for an operator to see.
    """
    await SessionStore.aclear_expired()
    await StandingsLease.objects.filter(until__lt=Now()).adelete()
    await app.job_manager.delete_old_jobs(
        FAILURES_KEPT_HOURS, include_failed=True, include_cancelled=True, include_aborted=True
    )


class Backlog(NamedTuple):
    waiting: int = 0
    running: int = 0
    failed: int = 0
    longest_wait_seconds: float = 0


def backlog_by_queue(queues: Iterable[str]) -> dict[str, Backlog]:
    """For these queues, and any other that has a job."""
    found = {queue: Backlog(*figures) for queue, *figures in prepared.rows(BY_QUEUE, [])}
    return dict.fromkeys(queues, Backlog()) | found
