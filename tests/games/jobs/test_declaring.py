from contextlib import suppress

from django.db import transaction

from games.jobs.queue import defer_once
from games.jobs.upkeep import purge_old_jobs
from tests.support.jobs import run_jobs, waiting_jobs


def test_a_job_is_queued_only_if_its_transaction_commits(db):
    with suppress(KeyError), transaction.atomic():
        purge_old_jobs.defer(timestamp=0)
        assert waiting_jobs() == ["purge_old_jobs"]
        raise KeyError
    assert waiting_jobs() == []


def test_a_key_has_one_waiting_job_at_most(db):
    for _ in range(2):
        defer_once(purge_old_jobs, "a key", timestamp=0)
    assert run_jobs() == 1
    defer_once(purge_old_jobs, "a key", timestamp=0)
    assert run_jobs() == 1
