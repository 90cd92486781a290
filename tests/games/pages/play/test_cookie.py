import pytest

from players.accounts import sign_up
from players.tokens import revoke_all_tokens

pytestmark = pytest.mark.django_db
OURS = {"X-Requested-With": "trey-play"}


@pytest.fixture
def signed_in(client):
    player, token = sign_up("Ada")
    client.post("/play/session", headers=OURS | {"Authorization": f"Bearer {token}"})
    return player, token


def test_the_cookie_gives_the_token_back_until_it_is_revoked(client, signed_in):
    player, token = signed_in
    cookie = client.cookies["trey_play"]
    assert (cookie["path"], cookie["httponly"], cookie["samesite"]) == ("/play/", True, "Strict")
    answer = client.post("/play/session", headers=OURS)
    assert answer.json() == {"id": str(player.id), "name": "Ada", "token": token}
    assert "no-store" in answer.headers["Cache-Control"]
    assert client.get("/api/v1/players/me").status_code == 401

    revoke_all_tokens(player.id)
    assert client.post("/play/session", headers=OURS).status_code == 204
    assert client.cookies["trey_play"].value == ""


@pytest.mark.parametrize("headers", [{}, OURS | {"Sec-Fetch-Site": "same-site"}])
def test_another_site_can_neither_read_nor_drop_it(client, signed_in, headers):
    for method in "POST", "DELETE":
        answer = client.generic(method, "/play/session", headers=headers)
        assert (answer.status_code, dict(answer.cookies)) == (403, {})
    asking = {"Origin": "https://example.org", "Access-Control-Request-Method": "POST"}
    assert "Access-Control-Allow-Origin" not in client.options("/play/session", headers=asking)


def test_a_qr_code_needs_an_account_and_a_short_link(client, signed_in):
    def ask(link, token=signed_in[1]):
        headers = OURS | {"Authorization": f"Bearer {token}"}
        return client.post("/play/qr", link, "text/plain", headers=headers)

    assert ask("https://example.org/play/").json()["rows"][0].startswith("11111110")
    assert [ask("x" * 4000).status_code, ask("x", "wrong").status_code] == [400, 403]
