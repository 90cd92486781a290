import json
import re
from itertools import count

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import call_command

from games.imports.sheets import Choices
from games.imports.uploads import preview
from games.leagues.members.memberships import delete_member
from games.leagues.members.merges import merge
from games.models import Membership
from games.rules.verify import verify
from players.models import Player, SignInCode, StoredAnswer
from tests.games.leagues.club import Club
from tests.games.tournaments.night import Night
from tests.support.api import ok, pointers, refusal
from tests.support.factories import OLGA, LeagueFactory, member_of

SECRETS = ("Zebedee", "Quentin", "chat-4711", "club-0815", "my-old-phone", "zebs-key")


@pytest.fixture
def league(db):
    return LeagueFactory(public=True)


@pytest.fixture
def zeb(league):
    return member_of(league, "Zebedee", roster_name="Zebedee Z", reference="club-0815")


def everything_stored():
    rows = (row for model in apps.get_models() for row in model._base_manager.values_list())
    return " ".join(map(repr, rows)).lower()


def test_no_table_holds_anything_that_named_the_player_or_their_guests(zeb, cy, admin_user):
    guest = {"guest": "Quentin", "reference": "chat-4711"}
    table = zeb.create(seats=[zeb.seat, guest, {"guest": "Quentin"}, cy.seat])
    joined = table.send("join", cy, {"Idempotency-Key": "cys-key"})
    table.send("roll", headers={"Idempotency-Key": "zebs-key"})
    zeb.post("/players/me/tokens", {"label": "my-old-phone"})
    for model in (Player, Membership):
        LogEntry.objects.log_actions(admin_user.id, model.objects.all(), CHANGE)
    assert all(secret.lower() in everything_stored() for secret in SECRETS)

    assert zeb.request("DELETE", "/players/me").status_code == 204
    assert [secret for secret in SECRETS if secret.lower() in everything_stored()] == []
    assert refusal(zeb.get("/players/me")) == (401, "unauthenticated")
    repeat = ok(table.send("join", cy, {"Idempotency-Key": "cys-key"}))
    assert repeat["events"] == joined.json()["events"]
    assert [seat["player"]["name"] for seat in repeat["seats"]] == [*["Erased player"] * 3, "Cy"]


def test_nor_does_anything_that_a_league_kept_on_them(db, admin_user):
    club, keys = Club(), ({"Idempotency-Key": str(n)} for n in count())
    zeb, boss = club.account("Zebedee", manages=True), club.account("Boss", manages=True)
    ok(zeb.post("/players/me/webhooks", {"url": "https://zebedee.example/"}), 201)
    for code in ("recovery-code", "device-code"):
        ok(zeb.post(f"/players/me/{code}"), 201)
    night = Night(club, "Bo", rounds=1)
    ok(boss.post(f"{night.path}/entrants", {"players": [zeb.id]}, next(keys)))
    duplicate, former = club["Zebedee Z"], Club()
    former_member = former.league.memberships.create(player_id=zeb.id)
    for player in (zeb.id, str(duplicate.player_id)):
        penalty = {"player": player, "points": -1, "on": "2024-03-06", "reason": "Zebedee was late"}
        ok(boss.post(f"{club.path}/adjustments", penalty, next(keys)), 201)
    for model in (Player, Membership):
        LogEntry.objects.log_actions(admin_user.id, model.objects.all(), CHANGE)
    merge(duplicate, club["Zebedee"], OLGA, "Both are Zebedee")
    delete_member(former_member, OLGA)
    preview(club.league, "roster", "club.csv", b"Zebedee", Choices(), OLGA)

    assert zeb.request("DELETE", "/players/me").status_code == 204
    assert re.findall(".{0,200}zebedee.{0,50}", everything_stored()) == []
    assert not SignInCode.objects.exists()
    assert LogEntry.objects.filter(object_repr="Boss").count() == 2
    assert {each["name"]: each["status"] for each in night.read()["entrants"]} == {
        "Bo": "active",
        "Erased player": "withdrawn",
    }


def test_opponents_keep_their_history_and_standings(zeb, league):
    rival = member_of(league, "Rival")
    table = zeb.create(seats=[zeb.seat, rival.seat], league=league.slug)
    table.join(rival)
    table.play_out()
    paths = f"{table.path}/export", "/players/me/stats", f"/leagues/{league.slug}/standings"
    before = [rival.get(path).text for path in paths]
    zeb.request("DELETE", "/players/me")
    after = [rival.get(path).text for path in paths]
    expected = [
        re.sub("Zebedee( Z)?", "Erased player", text).replace("club-0815", "") for text in before
    ]
    assert after[:2] == expected[:2]
    points = [
        [row["points"] for row in json.loads(text)["results"]] for text in (before[2], after[2])
    ]
    assert points[0] == points[1]
    assert "Zebedee" not in after[2]
    verify(json.loads(after[0]))


def test_nobody_is_left_waiting_for_an_erased_player(zeb, cy):
    running = cy.create(seats=[zeb.seat, cy.seat])
    running.join(zeb)
    invited, hosted = cy.create(seats=[cy.seat, zeb.seat]), zeb.create(seats=[zeb.seat, cy.seat])
    zeb.request("DELETE", "/players/me")
    assert [seat["place"] for seat in running.read()["seats"]] == [2, 1]
    assert invited.read()["seats"][1]["status"] == "open"
    assert ok(cy.get(hosted.path))["status"] == "abandoned"
    again = cy.post("/matches", {"variant": "threes", "seats": [cy.seat, zeb.seat]})
    assert pointers(again) == ["#/seats/1/player"]


def test_an_operator_erases_a_guest_who_has_no_token(ada):
    table = ada.create(seats=[ada.seat, {"guest": "Quentin"}])
    call_command("erase", table.match["seats"][1]["player"]["id"])
    assert "quentin" not in everything_stored()
    assert table.read()["status"] == "finished"
    assert ok(ada.get("/players/me"))["name"] == "Ada"


def test_nor_does_what_a_manager_was_told_or_typed_before_the_member_was_claimed(db, cy):
    club, keys = Club(), ({"Idempotency-Key": str(n)} for n in count())
    boss = club.account("Boss", manages=True)
    zeb, bo = (
        ok(boss.post(f"{club.path}/members", {"name": name}, next(keys)), 201)
        for name in ("Zebedee Zola", "Bo")
    )
    places = [{"player": each["player"]["id"], "place": n} for n, each in enumerate([zeb, bo], 1)]
    result = (f"{club.path}/results", {"variant": "threes", "results": places}, next(keys))
    match = ok(boss.post(*result), 201)
    ok(boss.post(f"/matches/{match['id']}/void", {"reason": "zebedee's slip"}))
    ok(boss.post(f"/matches/{match['id']}/restore", {"reason": "It was right"}))
    for name in ("Zebedee_2024.csv", "spring.csv"):
        club.league.result_imports.create(file_name=name, match_count=1)
    ok(cy.post(f"{club.path}/join", {"code": zeb["claim_code"]}))

    assert cy.request("DELETE", "/players/me").status_code == 204
    assert re.findall(".{0,200}zebedee.{0,50}", everything_stored()) == []
    assert [bytes(each.body)[:1] for each in StoredAnswer.objects.all()] == [b"{"]
    assert ok(boss.post(*result), 201)["id"] == match["id"]
    assert all(kept in everything_stored() for kept in ("it was right", "spring.csv"))


def test_a_promoted_guests_reference_goes_with_its_host(zeb):
    table = zeb.create(seats=[zeb.seat, {"guest": "Bo", "reference": "chat-4711"}])
    ok(zeb.post(f"/players/{table.match['seats'][1]['player']['id']}/promote"))
    zeb.request("DELETE", "/players/me")
    assert "chat-4711" not in everything_stored()


def test_a_deleted_member_is_erased_by_the_id_in_the_log(db):
    club = Club()
    boss = club.account("Boss", manages=True)
    members, key = f"{club.path}/members", {"Idempotency-Key": "a" * 32}
    id = boss.post(members, {"name": "Zebedee"}).json()["player"]["id"]
    assert boss.request("PATCH", f"{members}/{id}", {"role": "scorekeeper"}, key).status_code == 200
    assert boss.request("DELETE", f"{members}/{id}").status_code == 204
    assert club.logged("note", "deleted_name")[-1] == (f"Their id was {id}.", "Zebedee")
    call_command("erase", id)
    assert set(club.logged("deleted_name")) == {""}
    assert not any(b"Zebedee" in bytes(answer.body) for answer in StoredAnswer.objects.all())
