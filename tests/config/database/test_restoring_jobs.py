import subprocess

import pytest
from asgiref.sync import async_to_sync

from config.database import access
from config.database.backups.backup import back_up
from config.database.backups.restore import restore
from config.errors import OperatorError
from games.jobs.queue import purge
from games.jobs.workers import retry_stalled_jobs
from tests.support.environment import environment_with
from tests.support.server import TREY, wait_until

TAKE_THE_JOB = """
SELECT status
FROM procrastinate_fetch_job_v2(NULL, (SELECT * FROM procrastinate_register_worker_v1()))
"""


def test_a_job_that_was_running_runs_again_and_a_worker_counts_as_trey_running(
    postgres, use_database, tmp_path
):
    url, file = postgres.new_database(), tmp_path / "trey.dump"
    database = use_database(url)
    job = purge.defer(timestamp=0)
    assert database.execute(TAKE_THE_JOB).fetchall() == [("doing",)]
    database.execute("UPDATE procrastinate_workers SET last_heartbeat = now() - interval '1 day'")
    access.disconnect()
    back_up(file)
    restore(file, replace=True)

    def status():
        query = "SELECT status FROM procrastinate_jobs WHERE id = %s"
        return database.execute(query, [job]).fetchall()

    assert status() == [("doing",)]
    # A job process does this every ten seconds.
    async_to_sync(retry_stalled_jobs)()
    assert status() == [("todo",)]
    access.disconnect()
    with subprocess.Popen([*TREY, "worker"], env=environment_with({"DATABASE_URL": url})) as worker:
        try:
            # A job's row is deleted when it succeeds.
            wait_until(lambda: status() == [])
            with pytest.raises(OperatorError, match="Trey is running"):
                restore(file, replace=True)
        finally:
            worker.kill()
