import threading
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.models.webhook import Webhook, WebhookCursor, WebhookDelivery
from games.webhooks import deliveries, senders
from games.webhooks.deliveries import claim, endpoints_due, record
from games.webhooks.transport import Outcome
from tests.games.webhooks.receiver import send_what_is_due, skip_the_waits
from tests.support.api import ok, sign_up
from tests.support.server import wait_until


def wait_of(delivery):
    at, next_at = (datetime.fromisoformat(delivery[k]) for k in ("attempted_at", "next_attempt_at"))
    return (next_at - at).total_seconds()


def test_a_failed_delivery_keeps_its_id_and_holds_back_only_its_own_match(ada, hook):
    stuck, other = ada.create(), ada.create()
    hook.answer = lambda message: 500 if message["data"]["match"]["id"] == stuck.id else 200
    send_what_is_due()
    for table in (stuck, other):
        table.move("roll")
    skip_the_waits()
    send_what_is_due()
    assert hook.numbers(other) == [event["number"] for event in other.events()]
    assert len({each["id"] for each in hook.tried if each not in hook.taken}) == 1
    hook.answer = lambda message: 200
    skip_the_waits()
    send_what_is_due()
    assert hook.numbers(stuck) == [event["number"] for event in stuck.events()]


def test_the_waits_grow_to_hours_and_three_days_of_failure_turn_it_off(ada, hook):
    ada.create()
    hook.answer, waits = lambda message: 500, []
    while hook.read()["enabled"]:
        WebhookDelivery.objects.update(created_at=timezone.now() - timedelta(seconds=sum(waits)))
        skip_the_waits()
        senders.send_next(hook.id)
        [delivery] = hook.deliveries()
        waits += [wait_of(delivery)] if delivery["status"] == "pending" else []
    assert waits[0] < 2 < 4 * 3600 <= waits[-1]
    assert 3 <= sum(waits) / 86400 < 3.2
    assert (hook.read()["disabled_reason"], delivery["status"]) == ("failing", "failed")
    assert "own words" not in str(delivery)


@pytest.mark.parametrize(("asked", "wait"), [("600", 600), ("9" * 400, 86400)])
def test_retry_after_holds_back_the_whole_endpoint(ada, hook, asked, wait):
    ada.create()
    ada.create()
    hook.answer = lambda message: (429, {"Retry-After": asked})
    send_what_is_due()
    assert [wait_of(each) for each in hook.deliveries()] == [wait]
    assert endpoints_due() == []


def test_a_redirect_is_a_failure(ada, hook, new_receiver):
    elsewhere = new_receiver().register(sign_up("Cy"))
    elsewhere.secret, hook.answer = hook.secret, lambda _: (307, {"Location": elsewhere.url})
    ada.create()
    send_what_is_due()
    assert hook.deliveries()[0]["error"] == "It answered 307. Redirects are not followed."
    assert elsewhere.tried == []


def test_a_410_turns_it_off_and_it_goes_on_from_the_present_with_its_gap(ada, hook):
    table = ada.create()
    hook.answer = lambda message: 410
    send_what_is_due()
    created = table.events()
    gap = {"reason": "gone", "since": created[0]["at"], "until": None, "dropped": len(created)}
    assert (hook.read()["enabled"], hook.read()["gaps"]) == (False, [gap])
    hook.answer = lambda message: 200
    table.move("roll")
    ada.create()
    assert not WebhookCursor.objects.exists()
    for _ in range(2):
        [closed] = ok(ada.post(f"{hook.path}/enable"))["gaps"]
    assert closed["until"] > closed["since"]
    moved = table.move("keep", positions=[0])
    send_what_is_due()
    assert hook.numbers(table) == [event["number"] for event in moved["events"]]


def test_a_backlog_past_its_limit_turns_it_off(ada, hook, settings):
    table = ada.create()
    settings.WEBHOOK_BACKLOG = table.match["version"]
    deliveries.turn_off_what_cannot_go_on()
    assert hook.read()["enabled"]
    table.move("roll")
    deliveries.turn_off_what_cannot_go_on()
    [gap] = hook.read()["gaps"]
    assert (gap["reason"], gap["dropped"]) == ("backlog", table.match["version"])
    assert endpoints_due() == []


@pytest.mark.parametrize("noticing", [send_what_is_due, deliveries.turn_off_what_cannot_go_on])
def test_it_is_turned_off_once_its_owner_may_have_none(ada, hook, settings, noticing):
    ada.create()
    settings.WEBHOOKS = "managers"
    noticing()
    assert (hook.read()["disabled_reason"], hook.tried) == ("not_allowed", [])


def test_a_dead_senders_delivery_goes_to_another_and_its_late_word_is_ignored(ada, hook):
    ada.create()
    lost = claim(hook.id)
    assert claim(hook.id) is None
    WebhookDelivery.objects.update(leased_until=timezone.now())
    send_what_is_due()
    record(lost, Outcome(410, "It answered 410."))
    assert [each["id"] for each in hook.taken] == [str(lost.id)]
    assert hook.read()["enabled"]


def test_a_delivery_that_cannot_be_made_waits_like_one_that_failed(ada, hook, monkeypatch):
    ada.create()
    monkeypatch.setattr(senders, "body_of", lambda delivery: 1 / 0)
    send_what_is_due()
    assert [(d["status"], d["attempts"]) for d in hook.deliveries()] == [("pending", 1)]


def test_old_deliveries_and_the_cursors_of_a_deleted_webhook_are_purged(ada, hook, monkeypatch):
    monkeypatch.setattr(deliveries, "MOST_KEPT", 2)
    tests = [ok(ada.post(f"{hook.path}/test"), 202)["id"] for _ in range(3)]
    send_what_is_due()
    waiting = ok(ada.post(f"{hook.path}/test"), 202)["id"]
    WebhookDelivery.objects.filter(id=tests[2]).update(attempted_at="2020-01-01T00:00Z")
    ada.create()
    deliveries.purge_old_deliveries()
    assert [each["id"] for each in hook.deliveries()] == [waiting, tests[1]]
    assert WebhookCursor.objects.count() == 1
    ada.request("DELETE", hook.path)
    deliveries.purge_old_deliveries()
    assert not WebhookCursor.objects.exists()


def test_an_endpoint_that_hangs_holds_up_no_other(transactional_db, new_receiver, settings):
    settings.WEBHOOK_TIMEOUT = 60
    ada, released = sign_up(), threading.Event()
    slow, quick = new_receiver().register(ada), new_receiver().register(ada)
    slow.answer = lambda message: released.wait(60) and 200
    for _ in range(6):
        ada.create()
    try:
        wait_until(lambda: senders.start_senders() or (len(slow.tried), len(quick.taken)) == (4, 6))
        assert slow.taken == []
    finally:
        released.set()
        wait_until(lambda: not senders._senders)
    assert len(slow.taken) == 6
    assert not Webhook.objects.exclude(failures=0).exists()
