from contextlib import suppress
from uuid import uuid4

import psycopg
import pytest
from django.db import transaction

from games.matches.store import notices
from games.matches.store.notices import CHANNEL, Outbox, announce, read_notice

pytestmark = pytest.mark.django_db(transaction=True)
LAST = "nothing more"


@pytest.fixture
def heard(orm_database_url):
    """Gives the payloads that have been sent since it was last asked."""
    with psycopg.connect(orm_database_url, autocommit=True) as database:
        database.execute(f"LISTEN {CHANNEL}")

        def so_far():
            database.execute("SELECT pg_notify(%s, %s)", [CHANNEL, LAST])
            payloads = [each.payload for each in database.notifies(timeout=0)]
            # This folder's server tests its own hearing with empty ones.
            return [each for each in payloads if each not in (LAST, "")]

        yield so_far


def test_a_notice_waits_for_the_commit_and_dies_with_a_rollback(heard):
    kept, account = uuid4(), uuid4()
    with transaction.atomic():
        announce(kept, [account, None])
        with suppress(KeyError), transaction.atomic():
            announce(uuid4())
            raise KeyError
        assert heard() == []
    assert heard() == [f"{kept} {account}\n"]


def test_a_worker_sends_many_matches_to_a_notice_and_the_last_ones_as_it_stops(heard, monkeypatch):
    monkeypatch.setattr(notices, "outbox", outbox := Outbox())
    outbox.gathering = True
    tables = {uuid4(): [uuid4() for _ in range(8)] for _ in range(100)}
    for match_id, accounts in tables.items():
        announce(match_id, accounts[:5])
        announce(match_id, accounts[3:])
    assert heard() == []
    outbox.stop()
    payloads = heard()
    assert len(payloads) == 5
    assert [(id, sorted(at)) for each in payloads for id, at in read_notice(each)] == [
        (str(id), sorted(map(str, at))) for id, at in tables.items()
    ]
    announce(late := uuid4())
    assert heard() == [f"{late}\n"]


def test_a_notice_that_cannot_be_sent_fails_nobody(monkeypatch, heard):
    monkeypatch.setattr(notices, "CHANNEL", "")
    announce(uuid4())
    assert heard() == []
