from datetime import timedelta

import pytest
from django.utils import timezone

from games.privacy.erasure import erase
from players.accounts import sign_up
from players.models import Player, SignInCode
from players.tokens import issue_token, revoke_all_tokens
from tests.support.api import Client, ok

pytestmark = pytest.mark.django_db
KINDS = ["recovery", "device"]


class Account:
    def __init__(self, client):
        self.client = client
        player, self.token = sign_up("Ada")
        self.id = player.id

    def send(self, method, path):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.client.generic(method, f"/api/v1/players/me{path}", headers=headers)

    def code(self, kind):
        made = self.send("POST", f"/{kind}-code")
        assert (made.status_code, made.headers["Cache-Control"]) == (201, "no-store")
        return made.json()["code"]

    def sign_out(self, query=""):
        tokens = self.send("GET", "/tokens").json()["results"]
        current = next(token["id"] for token in tokens if token["current"])
        assert self.send("DELETE", f"/tokens/{current}{query}").status_code == 204

    def recover(self, code):
        return self.client.post("/api/v1/players/recover", {"code": code}, "application/json")


@pytest.fixture
def ada(client):
    return Account(client)


def test_a_recovery_code_is_good_however_it_is_typed_until_another_is_made(ada):
    assert ada.send("GET", "/recovery-code").json() == {"created_at": None}
    code = ada.code("recovery")
    for typed in code, code.lower().replace("-", " "):
        answer = ada.recover(typed)
        assert (answer.status_code, answer.json()["id"]) == (201, str(ada.id))
        ada.token = answer.json()["token"]
    assert ada.send("GET", "/recovery-code").json()["created_at"]
    ada.code("recovery")
    assert ada.recover(code).status_code == 403


def test_a_device_code_is_good_once_for_ten_minutes_while_its_token_is(ada):
    used, late = ada.code("device"), ada.code("device")
    ok(Client(ok(ada.recover(used), 201)["token"]).get("/players/me"))
    assert ada.recover(used).status_code == 403
    left = SignInCode.objects.get(gave=None).expires_at - timezone.now()
    assert timedelta(minutes=9) < left <= timedelta(minutes=10)
    SignInCode.objects.update(expires_at=timezone.now())
    assert ada.recover(late).status_code == 403
    orphan = ada.code("device")
    ada.sign_out()
    assert ada.recover(orphan).status_code == 403


def test_device_codes_do_not_pile_up(ada):
    codes = [ada.code("device") for _ in range(12)]
    assert [ada.recover(code).status_code for code in codes[1:3]] == [403, 201]


@pytest.mark.parametrize("how", ["all at once", "the last one", "erasure"])
def test_losing_every_token_ends_the_codes(ada, how):
    codes = [ada.code(kind) for kind in KINDS]
    if how == "the last one":
        ada.sign_out()
    else:
        (erase if how == "erasure" else revoke_all_tokens)(ada.id)
    assert [ada.recover(code).status_code for code in codes] == [403, 403]


def test_signing_out_can_keep_the_recovery_code(ada):
    code = ada.code("recovery")
    ada.sign_out("?keep_recovery_code=true")
    assert ada.send("GET", "").status_code == 401
    assert ada.recover(code).status_code == 201


def test_an_account_with_all_the_tokens_it_may_have_still_gets_back_in(ada, settings):
    settings.MOST_TOKENS = 2
    issue_token(ada.id)
    assert ada.recover(ada.code("recovery")).status_code == 201
    assert ada.send("GET", "").status_code == 401


@pytest.mark.parametrize("kind", KINDS)
def test_a_league_token_makes_no_code(ada, kind):
    Player.objects.update(is_program=True)
    assert ada.send("POST", f"/{kind}-code").status_code == 403


def test_wrong_codes_are_limited_by_address(ada, settings):
    settings.RATE_LIMITS = True
    settings.RATES = settings.RATES | {"wrong_codes_by_address": ("2/hour", "wrong codes")}
    ada.client.defaults["REMOTE_ADDR"] = "192.0.2.16"
    code = ada.code("recovery")
    tries = [code, code, code, "wrong", "wrong", code]
    assert [ada.recover(each).status_code for each in tries] == [201, 201, 201, 403, 403, 429]
