"""A webhook belongs to the token that made it."""

from urllib.parse import urlencode

import pytest

from games.webhooks.endpoints import MOST_WEBHOOKS, create_webhook
from tests.games.webhooks.receiver import WEBHOOKS, send_what_is_due, skip_the_waits
from tests.support.api import Client, ok, refusal


def listed(client):
    return {each["id"]: each["disabled_reason"] for each in client.all(WEBHOOKS)}


def revoke(owner, app):
    assert owner.request("DELETE", f"/players/me/tokens/{app.token_id}").status_code == 204


def test_a_limited_token_sees_and_touches_only_its_own(ada, hook, new_receiver):
    app, other = ada.limited(), ada.limited("play", "manage")
    own, old = new_receiver().register(app), create_webhook(ada.id, hook.url)
    assert list(listed(ada)) == [hook.id, own.id, str(old.id)]
    assert (list(listed(app)), listed(other)) == ([own.id], {})
    for path in (hook.path, own.path, f"{WEBHOOKS}/{old.id}"):
        for method, part in [
            ("GET", ""),
            ("DELETE", ""),
            ("GET", "/deliveries"),
            ("POST", "/test"),
        ]:
            assert refusal(other.request(method, path + part)) == (404, "not_found")


@pytest.mark.parametrize("by", ["the player", "the app", "OAuth"])
def test_revoking_a_token_turns_off_what_it_made(ada, hook, new_receiver, client, by):
    app = ada.limited()
    own = new_receiver().register(app)
    ada.create()
    ok(app.post(f"{own.path}/test"), 202)
    if by == "OAuth":
        form = urlencode({"token": app.token, "client_id": "An app"})
        ok(client.post("/oauth/revoke", form, "application/x-www-form-urlencoded", secure=True))
    else:
        revoke(app if by == "the app" else ada, app)
    send_what_is_due()
    assert (len(hook.taken), own.tried) == (1, [])
    assert listed(ada) == {hook.id: None, own.id: "revoked"}


def test_one_that_is_off_already_loses_its_waiting_tests(ada, new_receiver):
    app = ada.limited()
    own = new_receiver().register(app)
    own.answer = lambda message: 410
    for _ in "12":
        ok(app.post(f"{own.path}/test"), 202)
        send_what_is_due()
    revoke(ada, app)
    skip_the_waits()
    send_what_is_due()
    assert (len(own.tried), listed(ada)) == (2, {own.id: "revoked"})


def test_whoever_turns_a_revoked_one_on_again_owns_it(ada, new_receiver):
    app, made = ada.limited(), ok(ada.post("/players/me/tokens"), 201)
    laptop, own = Client(made["token"]), new_receiver().register(app)
    laptop.token_id = made["id"]
    revoke(ada, app)
    assert ok(laptop.post(f"{own.path}/enable"))["enabled"]
    revoke(ada, laptop)
    assert listed(ada) == {own.id: "revoked"}


def test_revoked_ones_make_room_for_the_next_app(ada, hook):
    app, next_app, body = ada.limited(), ada.limited(), {"url": hook.url}
    for _ in range(MOST_WEBHOOKS - 1):
        ok(app.post(WEBHOOKS, body), 201)
    assert refusal(next_app.post(WEBHOOKS, body)) == (409, "limit_reached")
    revoke(ada, app)
    ok(next_app.post(WEBHOOKS, body), 201)
    assert list(listed(ada).values()) == [None, "revoked", "revoked", "revoked", None]


def test_signing_out_everywhere_else_leaves_only_this_tokens(ada, cy, hook, new_receiver):
    new_receiver().register(ada.limited())
    create_webhook(ada.id, hook.url)
    anothers = new_receiver().register(cy)
    assert ada.request("DELETE", "/players/me/tokens").status_code == 204
    assert (listed(ada), listed(cy)) == ({hook.id: None}, {anothers.id: None})
