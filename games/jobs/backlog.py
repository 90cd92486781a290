"""What waits in each queue, and whether anyone is there to do it."""

from collections.abc import Iterable
from typing import NamedTuple

from games.jobs.upkeep import STALLED_SECONDS
from players.core.db import prepared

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
