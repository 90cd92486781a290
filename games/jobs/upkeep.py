"""Looking after the queue itself: what waits, jobs whose process has died, and old rows."""

import logging
from collections.abc import Iterable
from typing import NamedTuple

from procrastinate.contrib.django import app
from procrastinate.jobs import Status

from players.core.db import prepared

HEARTBEAT_SECONDS = 5
#: A worker that has been silent for this long is taken for dead.
STALLED_SECONDS = 30
#: The job may be what kills its process, as by using up the memory.
MOST_STALLS = 5
FAILURES_KEPT_HOURS = 7 * 24

logger = logging.getLogger("trey")


async def retry_stalled_jobs() -> None:
    jobs = app.job_manager
    await jobs.prune_stalled_workers(STALLED_SECONDS)
    for stalled in await jobs.get_stalled_jobs(seconds_since_heartbeat=STALLED_SECONDS):
        if stalled.attempts < MOST_STALLS:
            logger.warning("Job %s was cut off, and will run again.", stalled.id)
            await jobs.retry_job(stalled)
        else:
            logger.error("Job %s was cut off too often, and is given up.", stalled.id)
            await jobs.finish_job(stalled, Status.FAILED, delete_job=False)


@app.periodic(cron="0 * * * *")
@app.task(queue="upkeep", queueing_lock="purge_old_jobs")
async def purge_old_jobs(timestamp: int) -> None:
    """A job that succeeds is deleted at once. The others stay a while, for an operator to see."""
    await app.job_manager.delete_old_jobs(
        FAILURES_KEPT_HOURS, include_failed=True, include_cancelled=True, include_aborted=True
    )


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
ALIVE = """
    SELECT count(*) FROM procrastinate_workers
    WHERE last_heartbeat > now() - make_interval(secs => %s)
"""


class Backlog(NamedTuple):
    waiting: int = 0
    running: int = 0
    failed: int = 0
    longest_wait_seconds: float = 0


def backlog_by_queue(queues: Iterable[str]) -> dict[str, Backlog]:
    """For these queues, and any other that has a job."""
    found = {queue: Backlog(*figures) for queue, *figures in prepared.rows(BY_QUEUE, [])}
    return dict.fromkeys(queues, Backlog()) | found


def job_workers_alive() -> int:
    return int(prepared.rows(ALIVE, [STALLED_SECONDS])[0][0])
