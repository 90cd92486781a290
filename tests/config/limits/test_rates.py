import time

import pytest
from django.core.management import CommandError, call_command

from tests.config.limits.callers import at, statuses
from tests.support.api import Client, ok, refusal, sign_up

NAME = {"name": "Eve"}


def test_a_refusal_says_how_long_to_wait_and_a_browser_may_read_it(ada, rates):
    rates(account="2/minute")
    assert statuses(2, lambda: ada.get("/players/me")) == [200, 200]
    response = ada.get("/players/me", {"Origin": "https://front.example"})
    assert refusal(response) == (429, "rate_limited")
    assert "2 in 1 minute" in response.json()["detail"]
    assert 50 < int(response.headers["Retry-After"]) <= 60
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert "Retry-After" in response.headers["Access-Control-Expose-Headers"]


def test_waiting_that_long_is_enough_however_often_one_asked_meanwhile(ada, rates, monkeypatch):
    rates(account="1/minute")
    *_, refused = [ada.get("/players/me") for _ in range(4)]
    later = time.time() + int(refused.headers["Retry-After"])
    monkeypatch.setattr(time, "time", lambda: later)
    assert statuses(2, lambda: ada.get("/players/me")) == [200, 429]


def test_a_refused_move_changes_nothing(ada, anyone, rates):
    rates(account="1/minute")
    table = ada.create()
    assert refusal(table.send("roll")) == (429, "rate_limited")
    assert ok(anyone.get(table.path))["version"] == table.match["version"]


def test_an_accounts_tokens_share_its_rate_and_other_accounts_keep_theirs(ada, cy, rates):
    rates(account="2/minute")
    second = Client(ok(ada.post("/players/me/tokens"), 201)["token"])
    assert statuses(2, lambda: second.get("/players/me")) == [200, 429]
    ok(cy.get("/players/me"))


def test_the_operator_raises_the_rate_of_one_account(ada, cy, rates):
    rates(account="1/minute")
    call_command("allowance", ada.id, "3")
    assert statuses(4, lambda: ada.get("/players/me")) == [200, 200, 200, 429]
    assert statuses(2, lambda: cy.get("/players/me")) == [200, 429]
    with pytest.raises(CommandError, match="from 1 to"):
        call_command("allowance", ada.id, "0")


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("192.0.2.1", "192.0.2.1", 429),
        ("192.0.2.1", "192.0.2.2", 200),
        ("192.0.2.1", "::ffff:192.0.2.1", 429),
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", 429),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", 200),
    ],
)
def test_reads_with_no_token_count_by_address_or_ipv6_network(anyone, rates, first, second, status):
    rates(anonymous="1/minute")
    ok(anyone.get("/variants", at(first)))
    assert anyone.get("/variants", at(second)).status_code == status


def test_a_forwarded_address_counts_only_from_a_trusted_proxy(anyone, rates, settings):
    rates(anonymous="1/minute")
    settings.TRUSTED_PROXIES = []
    ok(anyone.get("/variants", at("192.0.2.1")))
    assert anyone.get("/variants", at("192.0.2.2")).status_code == 429


def test_bad_tokens_hold_up_nobody_else_at_their_address(ada, anyone, rates):
    rates(bad_tokens="2/minute")
    assert statuses(3, lambda: Client("trey_stale").get("/players/me")) == [401, 401, 429]
    ok(ada.get("/players/me"))
    ok(anyone.get("/variants"))


def test_sign_ups_count_by_address_with_a_token_or_without(ada, anyone, rates):
    rates(sign_ups="2/hour")
    ok(anyone.post("/players", NAME), 201)
    assert statuses(2, lambda: ada.post("/players", NAME)) == [201, 429]
    ok(anyone.post("/players", NAME, at("192.0.2.1")), 201)


def test_promoting_a_guest_is_a_sign_up(rates):
    rates(sign_ups="1/hour")
    host = sign_up()
    guest = host.create().match["seats"][1]["player"]
    assert refusal(host.post(f"/players/{guest['id']}/promote")) == (429, "rate_limited")


def test_pages_have_a_rate_but_the_health_check_has_none(client, rates):
    rates(pages="1/minute")
    assert client.get("/admin/login/").status_code == 200
    refused = client.get("/admin/login/")
    assert (refused.status_code, "Retry-After" in refused.headers) == (429, True)
    assert "Too many requests for pages" in refused.text
    assert statuses(2, lambda: client.get("/healthz")) == [200, 200]


def test_the_switch_turns_every_rate_off(ada, client, rates, settings):
    rates(account="1/minute", pages="1/minute")
    settings.RATE_LIMITS = False
    assert statuses(2, lambda: ada.get("/players/me")) == [200, 200]
    assert statuses(2, lambda: client.get("/admin/login/")) == [200, 200]
