"""Running queued jobs, with one of procrastinate's workers for each queue.

The workers poll. LISTEN would cost each a connection, and hears nothing behind a pooler.
"""

import asyncio
import json
import logging
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, LiteralString

from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import connections
from procrastinate.contrib.django import app
from procrastinate.contrib.django.django_connector import DjangoConnector
from procrastinate.jobs import Status
from psycopg.errors import InterfaceError, OperationalError, ReadOnlySqlTransaction

from players.core.db import prepared

POLL_SECONDS = 0.5
HEARTBEAT_SECONDS = 5
#: A worker that has been silent for this long is taken for dead, and its jobs run again.
STALLED_SECONDS = 30
#: A silent worker's row is kept far longer, because one that was only paused cannot put it back.
#: procrastinate deletes older rows whenever it adds one.
FORGOTTEN_SECONDS = 30 * 24 * 3600
#: The job may be what kills its process, as by using up the memory.
MOST_STALLS = 5
#: Before a worker that lost the database starts again.
PAUSE_SECONDS = 1
#: These need no line in the log: requests and /healthz report them.
DATABASE_AWAY = (OperationalError, InterfaceError, ReadOnlySqlTransaction)

ALIVE = """
    SELECT count(*) FROM procrastinate_workers
    WHERE last_heartbeat > now() - make_interval(secs => %s)
"""

Loop = Callable[[], Awaitable[None]]

logger = logging.getLogger("trey")


class WorkersConnector(DjangoConnector):
    """procrastinate's own connector for workers has a pool of its own, so a job that deferred
    another would do so outside its own transaction.
    """

    def execute_query_one(self, query: LiteralString, **arguments: Any) -> dict[str, Any]:
        return _decoded(super().execute_query_one(query, **arguments))

    def execute_query_all(self, query: LiteralString, **arguments: Any) -> list[dict[str, Any]]:
        return [_decoded(row) for row in super().execute_query_all(query, **arguments)]


def _decoded(row: dict[str, Any]) -> dict[str, Any]:
    """Django's connections leave JSON as text."""
    return row | {"args": json.loads(row["args"])} if row.get("args") else row


async def work(stopping: threading.Event) -> None:
    """Return once `stopping` is set and the jobs in hand are done."""
    threads = ThreadPoolExecutor(sum(settings.JOB_QUEUES.values()), "job")
    asyncio.get_running_loop().set_default_executor(threads)
    loops: list[Loop] = [partial(_work_on, *each) for each in settings.JOB_QUEUES.items()]
    loops.append(_watch_for_stalls)
    with app.replace_connector(WorkersConnector()):
        tasks = [asyncio.create_task(_keep(loop, stopping)) for loop in loops]
        while not stopping.is_set():
            await asyncio.sleep(0.1)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def _work_on(queue: str, at_once: int) -> None:
    await app.run_worker_async(
        name=queue,
        queues=[queue],
        concurrency=at_once,
        listen_notify=False,
        fetch_job_polling_interval=POLL_SECONDS,
        update_heartbeat_interval=HEARTBEAT_SECONDS,
        stalled_worker_timeout=FORGOTTEN_SECONDS,
        delete_jobs="successful",
        install_signal_handlers=False,
    )


async def _watch_for_stalls() -> None:
    # The wait comes first: after an outage, the living need time to show that they are.
    await asyncio.sleep(2 * HEARTBEAT_SECONDS)
    await retry_stalled_jobs()


async def retry_stalled_jobs() -> None:
    jobs = app.job_manager
    for stalled in await jobs.get_stalled_jobs(seconds_since_heartbeat=STALLED_SECONDS):
        if stalled.attempts < MOST_STALLS:
            logger.warning("Job %s was cut off, and will run again.", stalled.id)
            await jobs.retry_job(stalled)
        else:
            logger.error("Job %s was cut off too often, and is given up.", stalled.id)
            await jobs.finish_job(stalled, Status.FAILED, delete_job=False)


def job_workers_alive() -> int:
    return int(prepared.rows(ALIVE, [STALLED_SECONDS])[0][0])


async def _keep(running: Loop, stopping: threading.Event) -> None:
    """procrastinate's worker ends at its first failed statement."""
    while not stopping.is_set():
        try:
            await running()
        except Exception as error:
            if not _comes_of(error, DATABASE_AWAY):
                logger.exception("A job worker failed, and will start again.")
            await sync_to_async(connections.close_all)()
        await asyncio.sleep(0 if stopping.is_set() else PAUSE_SECONDS)


def _comes_of(error: BaseException | None, kinds: tuple[type[Exception], ...]) -> bool:
    """Django wraps psycopg's errors, and procrastinate wraps both."""
    return error is not None and (isinstance(error, kinds) or _comes_of(error.__cause__, kinds))
