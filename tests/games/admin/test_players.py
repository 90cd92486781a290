import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.admin import players
from games.rules.verify import verify
from players.models import Player, Token
from tests.games.admin.staff import PLAYERS, act, downloaded, listed, superuser, words
from tests.support.api import Client, ok

pytestmark = pytest.mark.django_db


def new_token(admin, player_id, **fields):
    response = admin.post(f"{PLAYERS}{player_id}/token/", fields)
    return response, re.search(r"trey_[\w-]{43}", response.text)[0]


def test_players_are_found_by_name_or_id(ada, cy):
    for search in ("aD", ada.id):
        assert [player.name for player in listed(superuser(), f"{PLAYERS}?q={search}")] == ["Ada"]


def test_a_superuser_renames_an_account_and_raises_its_allowance(ada):
    superuser().post(f"{PLAYERS}{ada.id}/change/", {"name": " Dice bot ", "allowance": 20})
    assert Player.objects.values_list("name", "allowance").get() == ("Dice bot", 20)


@pytest.mark.parametrize("form", [{"name": "a\x07"}, {"name": "\u200b"}, {"allowance": 0}])
def test_an_impossible_name_or_allowance_is_refused(ada, form):
    response = superuser().post(f"{PLAYERS}{ada.id}/change/", {"name": "A", "allowance": 1} | form)
    assert response.context["errors"]
    assert Player.objects.values_list("name", "allowance").get() == ("Ada", 1)


def test_a_renamed_guest_is_the_same_guest_under_the_new_name(ada):
    bo = ada.create(seats=[{"guest": "Bo"}, {"guest": "Cy"}]).match["seats"][0]["player"]["id"]
    admin, path = superuser(), f"{PLAYERS}{bo}/change/"
    assert "another guest of that name" in words(admin.post(path, {"name": "cy"}))
    admin.post(path, {"name": "Bob"})
    assert ada.create(seats=[{"guest": "bob"}, ada.seat]).match["seats"][0]["player"]["id"] == bo


def test_a_new_token_works_and_is_in_that_one_answer_alone(ada, caplog):
    admin = superuser()
    admin.get(f"{PLAYERS}{ada.id}/token/")
    assert Token.objects.count() == 1
    response, token = new_token(admin, ada.id)
    assert ok(Client(token).get("/players/me")) == ok(ada.get("/players/me"))
    assert "no-store" in response.headers["Cache-Control"]
    assert "messages" not in response.cookies
    sessions = [session.get_decoded() for session in Session.objects.all()]
    (logged,) = LogEntry.objects.values()
    assert token not in f"{response.headers}{response.cookies}{sessions}{logged}{caplog.text}"


def test_at_the_limit_of_tokens_the_old_ones_must_be_revoked(ada, settings):
    settings.MOST_TOKENS, admin = 1, superuser()
    assert "too many tokens" in words(admin.post(f"{PLAYERS}{ada.id}/token/"))
    _, token = new_token(admin, ada.id, revoke="on")
    assert [each.get("/players/me").status_code for each in (ada, Client(token))] == [401, 200]


def test_a_guest_or_an_erased_account_gets_no_token(ada):
    ada.create()
    Player.objects.filter(id=ada.id).update(erased_at=timezone.now())
    for player in Player.objects.all():
        assert superuser().post(f"{PLAYERS}{player.id}/token/").status_code == 404


def test_an_export_has_each_players_statistics_and_matches(ada, cy):
    table = ada.create(rules={"target": 1}).play_out()
    cy.create()
    export = downloaded(act(superuser(), PLAYERS, "export_json", ada.id))
    assert [each["player"]["id"] for each in export["players"]] == [ada.id]
    assert export["players"][0]["threes"]["matches"] == 1
    assert [(match["id"], verify(match).events) for match in export["matches"]] == [
        (table.id, table.match["version"])
    ]


def test_too_many_players_for_one_export_are_refused(ada, cy, monkeypatch):
    monkeypatch.setattr(players, "MOST_PLAYERS_IN_AN_EXPORT", 1)
    admin = superuser()
    assert act(admin, PLAYERS, "export_json", ada.id, cy.id).status_code == 302
    assert "Export at most 1 players" in words(admin.get(PLAYERS))
