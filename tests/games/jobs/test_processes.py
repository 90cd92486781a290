import os
import signal
import subprocess
from pathlib import Path

import pytest

from config.serving.children import NICENESS
from tests.config.observing.test_metrics import TOKEN, sample
from tests.games.jobs.sample_jobs import fail, spin, touch
from tests.support.environment import environment_with
from tests.support.server import ROOT, TREY, wait_until

WITH_SAMPLES = {
    "DJANGO_SETTINGS_MODULE": "tests.games.jobs.settings_with_samples",
    "PYTHONPATH": ROOT,
}


@pytest.fixture
def run_a_job(tmp_path):
    def run():
        """The id and the niceness of the process that ran it."""
        (word := tmp_path / "word").write_text("")
        touch.defer(path=str(word))
        return tuple(map(int, wait_until(word.read_text).split()))

    return run


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
    except (FileNotFoundError, ProcessLookupError):
        return True


def test_a_server_keeps_its_jobs_and_clocks_running_for_as_long_as_it_lives(
    start_server, orm_database_url, run_a_job, tmp_path
):
    server = start_server(
        DATABASE_URL=orm_database_url, TREY_JOBS=None, TREY_METRICS_TOKEN=TOKEN, **WITH_SAMPLES
    )
    spin.defer(path=str(tmp_path / "spinning"))
    fail.defer()
    wait_until((tmp_path / "spinning").exists)
    ran_in = run_a_job()
    _, clocks, jobs = server.children()
    assert ran_in == (jobs, min(os.nice(0) + NICENESS, 19))
    assert sample(server, "trey_jobs_running", queue="imports") == 1
    assert sample(server, "trey_jobs_failed", queue="long_reviews") == 1
    assert "This job fails." in server.log

    for child in (clocks, jobs):
        os.kill(child, signal.SIGKILL)
    assert run_a_job()[0] != jobs
    children = wait_until(lambda: len(server.children()) == 3 and server.children())

    server.process.kill()
    wait_until(lambda: all(map(has_ended, children)))


def test_trey_worker_runs_jobs_and_outlives_its_connections(orm_database_url, postgres, run_a_job):
    url = f"{orm_database_url}?application_name=worker"
    variables = environment_with({"DATABASE_URL": url, **WITH_SAMPLES})
    with subprocess.Popen([*TREY, "worker"], env=variables) as worker:
        try:
            assert run_a_job()[0] == worker.pid
            postgres.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE application_name = 'worker'"
            )
            assert run_a_job()[0] == worker.pid
        finally:
            worker.terminate()
        assert worker.wait(30) == 0


def test_closing_the_terminal_stops_a_server_unless_it_runs_under_nohup(new_server, postgres):
    url = postgres.new_database()
    # The tests themselves may run under nohup, which a server would inherit.
    plain = new_server(DATABASE_URL=url, command=("env", "--default-signal=HUP", *TREY)).launch()
    kept = new_server(DATABASE_URL=url, command=("nohup", *TREY)).launch()
    children = {}
    for server in (kept, plain):
        assert server.wait_until_serving().get("/healthz").ok
        children[server] = wait_until(lambda s=server: len(s.children()) == 2 and s.children())
        os.killpg(server.process.pid, signal.SIGHUP)

    assert plain.process.wait(30) == 0
    assert all(map(has_ended, children[plain]))
    assert kept.get("/healthz").ok
    assert kept.children() == children[kept]
    assert "Traceback" not in plain.log
