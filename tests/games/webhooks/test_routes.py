import json

import pytest

from games.leagues.access import OPERATOR
from games.leagues.members.managers import create_league_token, revoke_league_token
from games.models.webhook import Webhook, WebhookDelivery
from games.webhooks import endpoints
from players.models import StoredAnswer
from players.tokens import revoke_all_tokens
from tests.games.leagues.club import Club, body_of
from tests.games.webhooks.receiver import WEBHOOKS, send_what_is_due, skip_the_waits
from tests.support.api import Client, ok, pointers, refusal, sign_up

#: Nothing is sent in the tests that use it.
NEW = {"url": "https://bot.example.org/trey"}


def test_the_secret_is_shown_once_and_a_repeat_gets_the_same(ada):
    made, again = (ok(ada.post(WEBHOOKS, NEW, {"Idempotency-Key": "k"}), 201) for _ in range(2))
    assert made == again
    secret = made.pop("secret")
    assert made["types"] == ["match.moved", "league.changed"]
    download = json.loads(body_of(ada.get("/players/me/export")))
    assert ada.all(WEBHOOKS) == download["webhooks"] == [made]
    assert secret.encode() not in bytes(StoredAnswer.objects.get().body)


@pytest.mark.parametrize(
    ("who", "statuses"), [("everyone", [201, 201]), ("managers", [403, 201]), ("off", [403, 403])]
)
def test_the_operator_says_who_may_have_one(db, settings, who, statuses):
    settings.WEBHOOKS, club = who, Club()
    callers = club.account("Ada", role="scorekeeper"), club.account("Bo", manages=True)
    assert [each.post(WEBHOOKS, NEW).status_code for each in callers] == statuses


def test_bad_input_is_refused_by_its_field(ada):
    assert pointers(ada.post(WEBHOOKS, {"url": "bot.example.org"})) == ["#/url"]
    assert pointers(ada.post(WEBHOOKS, {"url": "https://a/" + "x" * 20_000})) == ["#/url"]
    assert pointers(ada.post(WEBHOOKS, NEW | {"types": []})) == ["#/types"]
    assert pointers(ada.post(WEBHOOKS, NEW | {"types": [{}]})) == ["#/types/0"]
    for _ in range(endpoints.MOST_WEBHOOKS):
        ok(ada.post(WEBHOOKS, NEW), 201)
    assert refusal(ada.post(WEBHOOKS, NEW)) == (409, "limit_reached")


def test_nobody_else_can_see_or_touch_one(ada, hook, new_receiver):
    test, cy = ok(ada.post(f"{hook.path}/test"), 202), sign_up("Cy")
    resend = f"/deliveries/{test['id']}/resend"
    routes = [("GET", ""), ("DELETE", ""), ("GET", "/deliveries")]
    for method, rest in routes + [("POST", rest) for rest in ("/test", "/enable", resend)]:
        assert refusal(cy.request(method, hook.path + rest)) == (404, "not_found")
        assert Client().request(method, hook.path + rest).status_code == 401
    assert cy.all(WEBHOOKS) == []
    assert refusal(cy.post(new_receiver().register(cy).path + resend)) == (404, "not_found")


def test_a_test_is_tried_a_few_times_and_can_be_sent_again(ada, hook):
    hook.answer = lambda message: 503
    test = ok(ada.post(f"{hook.path}/test"), 202)
    for _ in range(endpoints.TRIES_OF_AN_EXTRA + 1):
        skip_the_waits()
        send_what_is_due()
    [failed] = hook.deliveries()
    assert (failed["status"], failed["attempts"], failed["response_status"]) == ("failed", 5, 503)
    hook.answer = lambda message: 200
    ok(ada.post(f"{hook.path}/deliveries/{test['id']}/resend"), 202)
    send_what_is_due()
    assert [(m["id"], m["type"], m["data"]) for m in hook.taken] == [
        (test["id"], "webhook.test", {"webhook": hook.id})
    ]


def test_only_so_many_tests_may_wait(ada, hook, monkeypatch):
    monkeypatch.setattr(endpoints, "MOST_EXTRAS", 1)
    assert [ada.post(f"{hook.path}/test").status_code for _ in range(2)] == [202, 409]


@pytest.mark.parametrize(
    "ending",
    [
        lambda hook: hook.owner.request("DELETE", hook.path),
        lambda hook: hook.owner.request("DELETE", "/players/me"),
        lambda hook: revoke_all_tokens(hook.owner.id),
    ],
)
def test_it_ends_with_its_account_or_all_its_tokens(ada, hook, ending):
    ada.create()
    ada.post(f"{hook.path}/test")
    ending(hook)
    send_what_is_due()
    assert (hook.tried, Webhook.objects.count(), WebhookDelivery.objects.count()) == ([], 0, 0)


def test_it_ends_with_its_league_token(db):
    program, token = create_league_token(Club().league, "Bot", OPERATOR)
    ok(Client(token).post(WEBHOOKS, NEW), 201)
    revoke_league_token(program, OPERATOR)
    assert not Webhook.objects.exists()
