"""A limited token does what its scopes allow, and cannot take the account."""

from datetime import timedelta

import pytest
from django.utils import timezone

from players.core.scopes import SCOPES_OF_ROUTE
from players.models import Token
from tests.games.api.test_parameters import api_routes
from tests.support.api import Client, ok, refusal

OUT_OF_SCOPE = (403, "insufficient_scope")


def test_every_route_declares_its_scopes_and_the_schema_shows_them(db):
    shown = {
        operation.id: tuple(
            way["oauth"][0] for way in operation.described["security"] if "oauth" in way
        )
        for operation, _ in api_routes()
    }
    assert shown == SCOPES_OF_ROUTE


@pytest.mark.parametrize("scope", ["read", "play", "manage"])
def test_a_scope_opens_its_own_routes_and_no_others(ada, scope):
    app = ada.limited(scope)
    for operation, path in api_routes():
        response = app.request(operation.method, path)
        refused = response.status_code == 403 and refusal(response) == OUT_OF_SCOPE
        allowed = {"read", scope} & set(SCOPES_OF_ROUTE[operation.id])
        # The path names a token that is not its own.
        assert refused == (not allowed or operation.id == "revokeToken"), operation.id


def test_reading_changes_nothing_but_the_tokens_own_webhooks(db):
    writes = {
        operation.id
        for operation, _ in api_routes()
        if operation.method != "GET" and "read" in SCOPES_OF_ROUTE[operation.id]
    }
    harmless = ("Ticket", "Webhook", "WebhookDelivery", "revokeToken", "previewVariant")
    assert [each for each in writes if not each.endswith(harmless)] == []


def test_no_scope_takes_the_account(ada, client):
    app, guest = ada.limited("play", "manage"), ada.create().match["seats"][1]["player"]["id"]
    own = ada.all("/players/me/tokens")[0]["id"]
    for method, path, body in [
        ("PATCH", "/players/me", {"name": "Eve"}),
        ("PATCH", f"/players/{ada.id}", {"name": "Eve"}),
        ("DELETE", "/players/me", None),
        ("GET", "/players/me/export", None),
        ("GET", "/players/me/tokens", None),
        ("POST", "/players/me/tokens", {"scopes": ["read"]}),
        ("DELETE", "/players/me/tokens", None),
        ("DELETE", f"/players/me/tokens/{own}", None),
        ("POST", "/players/me/recovery-code", None),
        ("POST", "/players/me/device-code", None),
        ("POST", "/players/me/authorizations", {"query": "x"}),
        ("POST", f"/players/{guest}/promote", None),
    ]:
        assert refusal(app.request(method, path, body)) == OUT_OF_SCOPE, path
    assert app.get("/players/me/tokens")["WWW-Authenticate"] == 'Bearer error="insufficient_scope"'
    headers = {"Authorization": f"Bearer {app.token}", "X-Requested-With": "trey-play"}
    assert not client.post("/play/session", headers=headers).cookies


def test_a_limited_move_takes_two_statements_like_any_other(ada, django_assert_max_num_queries):
    table = ada.create()
    assert refusal(table.send("roll", ada.limited())) == OUT_OF_SCOPE
    app = ada.limited("play")
    with django_assert_max_num_queries(2):
        table.move("roll", app)


def test_an_app_that_signs_itself_out_last_leaves_the_recovery_code(ada, anyone):
    code, app = ok(ada.post("/players/me/recovery-code"), 201), ada.limited()
    Token.objects.filter(scopes=None).delete()
    assert app.request("DELETE", f"/players/me/tokens/{app.token_id}").status_code == 204
    ok(anyone.post("/players/recover", code), 201)


def test_a_token_shows_its_scopes_and_the_day_of_its_last_use(ada):
    def listed():
        return [(each["scopes"], each["last_used_on"]) for each in ada.all("/players/me/tokens")]

    app, today = ada.limited("manage", "manage"), timezone.now().date()
    Token.objects.filter(scopes=None).update(last_used_on=today - timedelta(days=3))
    assert listed() == [(None, str(today)), (["read", "manage"], None)]
    ok(app.get("/players/me"))
    assert listed()[1] == (["read", "manage"], str(today))


def test_a_code_with_scopes_gives_a_limited_token_and_pushes_out_no_other(ada, anyone, settings):
    code = {"code": ok(ada.post("/players/me/device-code", {"scopes": ["play"]}), 201)["code"]}
    settings.MOST_TOKENS = 1
    assert refusal(anyone.post("/players/recover", code)) == (409, "limit_reached")
    settings.MOST_TOKENS = 2
    given = ok(anyone.post("/players/recover", code), 201)
    assert given["scopes"] == ["read", "play"]
    app = Client(given["token"], ada.id)
    app.create().move("roll")
    assert refusal(app.get("/players/me/tokens")) == OUT_OF_SCOPE


def test_a_device_code_outlives_a_lost_answer_and_leaves_one_device(ada, anyone):
    code = {"code": ok(ada.post("/players/me/device-code"), 201)["code"]}
    lost, held = (Client(ok(anyone.post("/players/recover", code), 201)["token"]) for _ in "12")
    assert lost.get("/players/me").status_code == 401
    assert len(held.all("/players/me/tokens")) == 2
    assert anyone.post("/players/recover", code).status_code == 403


def test_signing_out_everywhere_else_ends_every_other_token_and_all_codes(ada, anyone):
    app = ada.limited("play")
    codes = [ok(ada.post(f"/players/me/{kind}-code"), 201) for kind in ("recovery", "device")]
    assert ada.request("DELETE", "/players/me/tokens").status_code == 204
    assert app.get("/players/me").status_code == 401
    assert [each["current"] for each in ada.all("/players/me/tokens")] == [True]
    for code in codes:
        assert anyone.post("/players/recover", {"code": code["code"]}).status_code == 403
