"""Sign in with Trey, as an app and the consent page go through it."""

import base64
import hashlib
from datetime import timedelta
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from django import test
from django.db.models import F

from players.models import SignInCode
from tests.support.api import Client, ok, refusal

ORIGIN = "https://testserver"
VERIFIER = "a-verifier-that-is-long-enough-0123456789-0123456789"
CHALLENGE = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest())[:-1].decode()
APP = {"client_id": "Dice & Co", "redirect_uri": "https://app.example/done?x=1"}
ASKED = APP | {
    "response_type": "code",
    "scope": "play",
    "state": "a state",
    "code_challenge": CHALLENGE,
    "code_challenge_method": "S256",
}


def query_with(**changes):
    return urlencode({name: value for name, value in (ASKED | changes).items() if value}, True)


def page(**changes):
    return test.Client().get(f"/oauth/authorize?{query_with(**changes)}", secure=True)


def allow(player, **changes):
    return test.Client().post(
        "/api/v1/players/me/authorizations",
        {"query": query_with(**changes)},
        "application/json",
        secure=True,
        headers={"Authorization": f"Bearer {player.token}"},
    )


def parameters_of(address):
    return dict(parse_qsl(urlsplit(address).query))


def code_from(player):
    return parameters_of(ok(allow(player), 201)["redirect_to"])["code"]


def post(path, **form):
    return test.Client(enforce_csrf_checks=True).post(
        path,
        urlencode(form),
        "application/x-www-form-urlencoded",
        secure=True,
        headers={"Origin": "https://app.example"},
    )


def exchange(code, **changes):
    form = APP | {"grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER}
    return post("/oauth/token", **form | changes)


def test_an_app_gets_a_limited_token_under_its_own_name_and_gives_it_up(ada, client):
    known = client.get("/.well-known/oauth-authorization-server", secure=True).json()
    back = parameters_of(ok(allow(ada), 201)["redirect_to"])
    assert back == {"x": "1", "code": back["code"], "state": "a state", "iss": known["issuer"]}
    response = exchange(back["code"])
    assert response["Access-Control-Allow-Origin"] == "*"
    assert "no-store" in response["Cache-Control"]
    given = ok(response)
    app = Client(token := given.pop("access_token"), ada.id)
    assert given == {"token_type": "Bearer", "scope": "read play"}
    app.create().move("roll")
    assert refusal(app.get("/players/me/tokens")) == (403, "insufficient_scope")
    assert ada.all("/players/me/tokens")[1]["label"] == "Dice & Co"
    ok(post(known["revocation_endpoint"], token=token, client_id="Dice & Co"))
    assert app.get("/players/me").status_code == 401


def test_the_page_names_the_app_its_host_and_its_scopes_and_cannot_be_framed(db):
    response = page()
    consent = response.context["consent"]
    assert (consent["app"], consent["returns_to"]) == ("Dice & Co", "app.example")
    assert list(consent["scopes"]) == ["read", "play"]
    denied = parameters_of(consent["denied_url"])
    assert (denied["error"], denied["state"], denied["iss"]) == ("access_denied", "a state", ORIGIN)
    assert "frame-ancestors 'none'" in response["Content-Security-Policy"]


@pytest.mark.parametrize(
    "redirect", ["http://127.0.0.1:5173/", "http://[::1]:8/cb", "com.example.app:/done"]
)
def test_loopback_and_an_apps_own_scheme_are_taken(ada, redirect):
    assert ok(allow(ada, redirect_uri=redirect), 201)["redirect_to"].startswith(f"{redirect}?code=")


BAD_REDIRECTS = """
    http://app.example/ http://localhost.evil.example/ javascript:alert(1) data:text/html,x
    https://good.example@evil.example/ https://good.example\\@evil.example/ https://a.example/#x
    https://аpp.example/ https://a.example:99999/ https://[:::]/ //app.example/ https:app.example
    https://a.example/?code=planted https://a.example/?x=1&%69ss=
"""


def test_a_bad_request_is_refused_on_the_page_and_never_redirected(ada):
    for changes in [
        *({"redirect_uri": each} for each in (*BAD_REDIRECTS.split(), None)),
        *({"client_id": each} for each in (None, "x" * 41, "a\0", "a\nb", " ")),
        *({"code_challenge_method": each} for each in (None, "plain")),
        *({"code_challenge": each} for each in (None, "short", "\0" * 43)),
        {"code_challenge": None, "code_challenge_method": None},
        {"response_type": "token"},
        {"scope": "play everything"},
        {"state": ["one", "two"]},
    ]:
        assert page(**changes).status_code == 400, changes
        assert refusal(allow(ada, **changes)) == (422, "invalid"), changes


def test_an_unknown_scope_is_told_the_known_ones(db):
    assert "read, play, manage" in page(scope="openid").content.decode()


def test_a_code_is_bound_to_its_app_redirect_and_verifier(ada, anyone):
    code = code_from(ada)
    for changes in [
        {"client_id": "Another"},
        {"client_id": "\0"},
        {"redirect_uri": "https://app.example/done"},
        {"code_verifier": VERIFIER[::-1]},
        {"code_verifier": ""},
        {"code": "\0é"},
        {"grant_type": "password"},
    ]:
        assert exchange(**{"code": code} | changes).status_code == 400, changes
    assert anyone.post("/players/recover", {"code": code}).status_code == 403
    device_code = ok(ada.post("/players/me/device-code"), 201)["code"].replace("-", "")
    assert exchange(device_code).status_code == 400
    ok(exchange(code))


def test_a_code_lasts_a_minute_and_a_second_use_revokes_its_token(ada):
    late = code_from(ada)
    SignInCode.objects.update(expires_at=F("expires_at") - timedelta(seconds=61))
    assert exchange(late).json()["error"] == "invalid_grant"
    code = code_from(ada)
    app = Client(ok(exchange(code))["access_token"])
    assert exchange(code).json()["error"] == "invalid_grant"
    assert app.get("/players/me").status_code == 401
    assert exchange(code).json()["error"] == "invalid_grant"


def test_an_app_revokes_no_token_but_its_own(ada):
    whole = ok(ada.post("/players/me/tokens", {"label": "Dice & Co"}), 201)["token"]
    anothers = ok(exchange(code_from(ada)))["access_token"]
    for token, app in [(whole, "Dice & Co"), (anothers, "Another")]:
        assert post("/oauth/revoke", token=token, client_id=app).status_code == 400
        ok(Client(token).get("/players/me"))
    ok(post("/oauth/revoke", token="unknown", client_id="Another"))


def test_json_is_told_to_be_a_form(db, client):
    for path in ("/oauth/token", "/oauth/revoke"):
        refused = ok(client.post(path, APP, "application/json", secure=True), 400)
        assert "x-www-form-urlencoded" in refused["error_description"]


def test_plain_http_is_refused_away_from_loopback(db, client):
    assert b"insecure_transport" in client.get(f"/oauth/authorize?{query_with()}").content
    for path in ("/oauth/token", "/oauth/revoke"):
        assert client.post(path).json()["error"] == "insecure_transport"
