from contextlib import suppress
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from procrastinate.contrib.django import app
from procrastinate.contrib.django.models import ProcrastinateJob

from games.jobs.queue import Backlog, backlog_by_queue, defer_once, purge
from games.jobs.workers import MOST_STALLS, job_workers_alive, retry_stalled_jobs
from games.models import StandingsLease
from tests.games.jobs.sample_jobs import fail
from tests.support.factories import LeagueFactory
from tests.support.jobs import run_jobs, waiting_jobs

pytestmark = pytest.mark.django_db


def execute(statement, *params):
    with connection.cursor() as cursor:
        cursor.execute(statement, params)


def start_a_job(silent_for):
    worker = async_to_sync(app.job_manager.register_worker)()
    async_to_sync(app.job_manager.fetch_job)(None, worker)
    silence = "UPDATE procrastinate_workers SET last_heartbeat = now() - %s::interval WHERE id = %s"
    execute(silence, silent_for, worker)
    return worker


def statuses():
    return list(ProcrastinateJob.objects.order_by("id").values_list("status", flat=True))


def test_only_the_job_of_a_dead_worker_runs_again():
    fail.batch_defer({}, {})
    start_a_job(silent_for="1 second")
    start_a_job(silent_for="1 minute")
    async_to_sync(retry_stalled_jobs)()
    assert statuses() == ["doing", "todo"]


def test_a_job_that_keeps_killing_its_process_is_given_up_and_purged_a_week_later():
    fail.defer()
    for _ in range(MOST_STALLS + 1):
        assert statuses() == ["todo"]
        execute("UPDATE procrastinate_jobs SET scheduled_at = NULL")
        start_a_job(silent_for="1 minute")
        async_to_sync(retry_stalled_jobs)()
    for age, left in (("6 days", ["failed"]), ("8 days", [])):
        execute("UPDATE procrastinate_events SET at = now() - %s::interval", age)
        async_to_sync(purge.func)(0)
        assert statuses() == left


def test_a_backlog_counts_only_the_jobs_that_are_due():
    fail.batch_defer({}, {}, {})
    start_a_job(silent_for="0")
    fail.configure(schedule_in={"hours": 1}).defer()
    execute("UPDATE procrastinate_events SET at = at - interval '1 minute'")
    assert backlog_by_queue(["imports"]) == {
        "imports": Backlog(),
        "long_reviews": Backlog(waiting=2, running=1, longest_wait_seconds=60),
    }


def test_a_job_is_queued_only_if_its_transaction_commits():
    with suppress(KeyError), transaction.atomic():
        purge.defer(timestamp=0)
        assert waiting_jobs() == ["purge"]
        raise KeyError
    assert waiting_jobs() == []


def test_a_key_has_one_waiting_job_at_most():
    for _ in range(2):
        defer_once(purge, "a key", timestamp=0)
    assert run_jobs() == 1
    defer_once(purge, "a key", timestamp=0)
    assert run_jobs() == 1


def test_a_worker_that_was_only_paused_is_counted_again():
    worker = start_a_job(silent_for="1 hour")
    async_to_sync(retry_stalled_jobs)()
    assert job_workers_alive() == 0
    async_to_sync(app.job_manager.update_heartbeat)(worker)
    assert job_workers_alive() == 1


def test_only_expired_sign_ins_are_purged(admin_client):
    Session.objects.create(session_key="old", expire_date="2020-01-01T00:00Z")
    purge.defer(timestamp=0)
    run_jobs()
    assert [each.pk for each in Session.objects.all()] == [admin_client.session.session_key]


def test_only_leases_that_have_run_out_are_purged():
    league = LeagueFactory()
    for work, until in (("left", "2020-01-01T00:00Z"), ("held", "2999-01-01T00:00Z")):
        StandingsLease.objects.create(league=league, work=work, holder=uuid4(), until=until)
    purge.defer(timestamp=0)
    run_jobs()
    assert [each.work for each in StandingsLease.objects.all()] == ["held"]
