"""Time in which nobody could move costs nobody a turn."""

from datetime import datetime, timedelta

import pytest
from django.db import OperationalError, connection
from django.db.models import F
from django.db.models.functions import Now
from django.utils import timezone

from games.matches.clocks import end_idle_waits, run_clocks
from games.matches.outages import pull_back_distant_deadlines
from games.matches.store import notices
from games.models import Match, Pulse
from tests.games.matches.test_clocks import CLOCK, after, run_out

DAY = timedelta(days=1)
FILL_THE_DISK = """
    CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
    CREATE TRIGGER no_space BEFORE INSERT ON games_event EXECUTE FUNCTION no_space()
"""


@pytest.fixture
def table(ada):
    table = ada.create(rules=CLOCK)
    run_clocks()
    return table


def execute(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


def let_keys_age(seconds):
    held = Pulse.objects.get().keys_held_at
    Pulse.objects.update(keys_held_at={key: at - seconds for key, at in held.items()})


def has_a_fresh_clock(table):
    left = datetime.fromisoformat(table.read()["deadline"]) - timezone.now()
    return timedelta(seconds=15) < left <= timedelta(seconds=30)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("who_meets_it", ["a move", "the clock"])
def test_on_a_full_disk_the_clocks_wait_and_the_server_is_unhealthy(
    table, client, who_meets_it, request
):
    execute(FILL_THE_DISK)
    request.addfinalizer(lambda: execute("DROP FUNCTION no_space CASCADE"))
    if who_meets_it == "a move":
        assert table.send("roll").status_code == 503
        assert client.get("/healthz").status_code == 503
    Match.objects.update(deadline=timezone.now())
    for _ in range(2):
        with pytest.raises(OperationalError):
            run_clocks()
        assert client.get("/healthz").status_code == 503

    execute("DROP TRIGGER no_space ON games_event")
    assert after(run_clocks, table) == []
    assert has_a_fresh_clock(table)
    assert client.get("/healthz").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_a_read_only_database_is_unhealthy_and_its_session_is_not_kept(table, client):
    for ask in (lambda: table.send("roll"), lambda: client.get("/healthz")):
        execute("SET default_transaction_read_only = on")
        assert ask().status_code == 503
        assert client.get("/healthz").status_code == 200
    table.move("roll")


def test_a_system_clock_that_jumps_ahead_and_back_costs_no_turn(ada, table, monkeypatch):
    unclocked, now = ada.create(), timezone.now
    with monkeypatch.context() as jumped:
        jumped.setattr(timezone, "now", lambda: now() + 30 * DAY)
        assert after(run_clocks, table) == after(end_idle_waits, unclocked) == []
        table.move("roll")
    Pulse.objects.update(database_at=F("at"))

    assert after(run_clocks, table) == after(end_idle_waits, unclocked) == []
    assert has_a_fresh_clock(table)
    for moment in (Pulse.objects.get().at, *Match.objects.values_list("moved_at", flat=True)):
        assert now() - DAY < moment <= now()


def test_a_deadline_set_during_a_jump_that_no_pulse_saw_is_pulled_back(ada, table):
    sound = ada.create(rules=CLOCK)
    Match.objects.filter(id=table.id).update(deadline=F("deadline") + DAY)
    pull_back_distant_deadlines()
    assert has_a_fresh_clock(table)
    assert sound.read()["deadline"] == sound.match["deadline"]


def test_another_server_whose_clock_runs_ahead_is_not_taken_for_a_jump(table):
    Match.objects.update(deadline=timezone.now())
    Pulse.objects.update(at=timezone.now() + timedelta(minutes=1), database_at=Now())
    assert after(run_clocks, table)[0] == ("timed_out", 0)


def test_streams_are_told_of_a_fresh_clock(
    ada, table, monkeypatch, django_capture_on_commit_callbacks
):
    sent = []
    monkeypatch.setattr(notices, "notify", sent.append)
    ada.create()
    Pulse.objects.update(at=timezone.now() - DAY)
    with django_capture_on_commit_callbacks(execute=True):
        run_clocks()
    assert [list(notices.read_notice(each)) for each in sent] == [[(table.id, [ada.id])]]


def test_without_its_dice_key_a_match_waits_and_then_starts_afresh(ada, table, settings):
    keys = settings.DICE_KEYS = ("a key for the dice of the tests, 0123456789",)
    sealed, unclocked = ada.create(rules=CLOCK), ada.create()
    run_clocks()

    settings.DICE_KEYS = ()
    Match.objects.update(moved_at=timezone.now() - 30 * DAY)
    Pulse.objects.update(at=timezone.now() - timedelta(seconds=1))
    run_clocks()
    assert run_out(sealed) == after(end_idle_waits, unclocked) == []
    assert table.read()["version"] > table.match["version"]

    settings.DICE_KEYS = keys
    let_keys_age(10)
    assert run_out(sealed) == after(end_idle_waits, unclocked) == []
    assert has_a_fresh_clock(sealed)
    assert run_out(sealed)[0] == ("timed_out", 0)
