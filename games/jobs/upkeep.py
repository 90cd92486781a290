"""Looking after the queue itself: jobs whose process has died, and the rows of old ones."""

import logging

from procrastinate.contrib.django import app
from procrastinate.jobs import Status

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
