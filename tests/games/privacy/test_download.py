import json
from datetime import date

from games.leagues.adjustments import add_adjustment
from games.leagues.members.merges import merge
from games.rules.verify import verify
from tests.games.leagues.club import Club
from tests.games.tournaments.night import Night
from tests.support.api import ok
from tests.support.factories import OLGA, LeagueFactory, member_of


def test_a_player_downloads_all_that_is_held_on_them_and_nothing_on_others(cy):
    player = member_of(LeagueFactory(slug="club"), "Ada", reference="17")
    finished, running = player.create().play_out(), player.create("three-man")
    running.send("roll", headers={"Idempotency-Key": "k"})
    cy.create()
    text = player.get("/players/me/export").getvalue()
    held = json.loads(text)
    assert (held["format"], held["player"]["name"]) == (1, "Ada")
    assert [guest["name"] for guest in held["guests"]] == ["Bo"]
    assert [(each["league"], each["reference"]) for each in held["memberships"]] == [("club", "17")]
    assert [each["key"] for each in held["idempotency_keys"]] == ["k"]
    assert (len(held["tokens"]), held["stats"]["threes"]["matches"]) == (1, 1)
    assert held["matches"] == [finished.read("/export"), running.read("/export")]
    verify(held["matches"][0])
    assert player.token.encode() not in text


def test_it_has_their_entries_adjustments_names_webhooks_and_codes_but_no_secret(db):
    club = Club()
    ada = club.account("Ada", manages=True)
    night = Night(club, "Ada Bo", rounds=1)
    add_adjustment(club["A. Byron"], -1, date(2024, 3, 6), "Late", OLGA)
    merge(club["A. Byron"], club["Ada"], OLGA)
    secret = ok(ada.post("/players/me/webhooks", {"url": "https://ada.example/"}), 201)["secret"]
    code = ok(ada.post("/players/me/recovery-code"), 201)["code"]
    club.league.memberships.filter(player=ada.id).update(imported_as=["Ada B"])
    text = ada.get("/players/me/export").getvalue().decode()
    held = json.loads(text)
    [member] = held["memberships"]
    assert (member["roster_name"], member["other_names"]) == ("A. Byron", ["Ada B"])
    assert [each["tournament"] for each in held["entries"]] == [night.id]
    assert [each["reason"] for each in held["adjustments"]] == ["Late"]
    assert [each["url"] for each in held["webhooks"]] == ["https://ada.example/"]
    assert [each["expires_at"] for each in held["codes"]] == [None]
    assert secret not in text
    assert code not in text
