"""One request says all that waits for a player."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.leagues.access import OPERATOR
from games.leagues.members.memberships import delete_member
from tests.games.leagues.club import Club
from tests.games.tournaments.night import Night
from tests.support.api import Table, ok

INBOX = "/players/me/inbox"


@pytest.fixture
def club(db):
    return Club()


def texts(client):
    return [item["text"] for item in client.all(INBOX)]


def kinds(client):
    return [item["kind"] for item in client.all(INBOX)]


def test_an_invitation_becomes_turns_which_go_as_they_are_played(ada, cy):
    table = ada.create(seats=[ada.seat, cy.seat], real_dice=True)
    [item] = cy.all(INBOX)
    assert item == {
        "id": item["id"],
        "kind": "invitation",
        "text": "Cy is invited to Threes with Ada.",
        "match": table.id,
        **dict.fromkeys(["league", "tournament", "table", "report", "deadline"]),
    }
    assert texts(ada) == []
    table.join(cy)
    assert (texts(ada), texts(cy)) == (["Threes with Cy: Ada is to roll 5 dice."], [])
    table.turn(1, 2, 3, 4, 5)
    assert (kinds(ada), kinds(cy)) == ([], ["turn"])
    table.move("finish")
    assert kinds(cy) == []


def test_a_turn_keeps_its_id_until_play_passes_on(ada):
    table, ids = ada.create(real_dice=True), []
    for faces in [(1, 1, 1, 1, 1), (2, 2, 2, 2, 2)] * 3:
        [before] = ada.all(INBOX)
        table.move("roll", faces=faces)
        assert [item["id"] for item in ada.all(INBOX)] == [before["id"]]
        table.move("keep", faces=faces)
        ids.append(before["id"])
    assert len(set(ids)) == 6


def test_a_race_of_several_guests_is_one_item(ada):
    table = ada.create("three-man", [{"guest": name} for name in "ABC"], real_dice=True)
    table.move("roll", faces=[3])
    table.move("roll", faces=[1, 4])
    assert len(table.match["awaiting"]) == 3
    assert kinds(ada) == ["turn"]


def test_the_most_urgent_comes_first(club):
    ada, cy = club.account("Ada"), club.account("Cy")
    Night(club, "Ada Cy", table_size=2, rounds=1).start()
    invited = cy.create(seats=[cy.seat, ada.seat])
    old, new = ada.create(), ada.create()
    slow, quick = (ada.create(rules={"move_seconds": seconds}) for seconds in (600, 60))
    items = ada.all(f"{INBOX}?limit=4")
    assert [item["match"] for item in items] == [
        quick.id,
        slow.id,
        old.id,
        new.id,
        invited.id,
        None,
    ]
    assert items[0]["deadline"] == quick.match["deadline"]


def test_a_table_waits_from_its_rounds_start_until_it_is_played(club):
    ada, cy = club.account("Ada"), club.account("Cy")
    night = Night(club, "Ada Bo Cy Di", table_size=2, rounds=2)
    night.draw()
    assert kinds(ada) == []
    ok(night.change("/rounds/1", tables=[night.ids("Ada", "Bo"), night.ids("Cy", "Di")]))
    first, _ = ok(night.post("rounds/1/start"))["tables"]
    [item] = ada.all(INBOX)
    assert item["text"] == "Tonight, round 1: Ada is at table 1, with Bo."
    assert (item["league"], item["tournament"], item["table"]) == (club.slug, night.id, first["id"])
    result = night.result(first)
    assert (kinds(ada), kinds(cy), kinds(night.boss)) == ([], ["table"], [])
    ok(night.correct(result, "void"))
    ok(night.absent(1, "Di"))
    assert (kinds(ada), kinds(cy)) == (["table"], [])
    ok(night.post("cancel"))
    assert kinds(ada) == []


def test_a_tables_match_takes_its_place(club):
    ada, cy = club.account("Ada"), club.account("Cy")
    [drawn] = Night(club, "Ada Cy", table_size=2, rounds=1).start("Ada Cy")
    table = Table(ada, ok(ada.post("/matches", {"table": drawn["id"]}), 201))
    [item] = cy.all(INBOX)
    assert (item["kind"], item["match"], item["table"]) == ("invitation", table.id, drawn["id"])
    assert kinds(ada) == []
    table.join(cy)
    assert kinds(ada) + kinds(cy) == ["turn"]


def test_a_scorekeeper_has_the_turns_that_their_token_may_play(club):
    keeper, ada = club.account("Keeper", role="scorekeeper"), club.account("Ada")
    club.create(keeper, ada, "Bo")
    readers = [keeper, keeper.limited("manage"), keeper.limited("play"), ada.limited()]
    assert [kinds(each) for each in readers] == [["turn"], ["turn"], [], ["turn"]]


def test_a_guests_turn_goes_when_its_host_can_no_longer_open_the_match(club):
    ada = club.account("Ada")
    table = club.create(ada, {"guest": "Bo"}, {"guest": "Cy"})
    assert kinds(ada) == ["turn"]
    delete_member(club["Ada"], by=OPERATOR)
    assert (ada.get(table.path).status_code, kinds(ada)) == (404, [])


def test_an_unchanged_inbox_is_a_304(ada):
    table = ada.create()
    known = {"If-None-Match": ada.get(INBOX)["ETag"]}
    assert ada.get(INBOX, known).status_code == 304
    table.move("roll")
    assert ada.get(INBOX, known).status_code == 200


def test_the_statements_are_as_many_for_one_of_each_as_for_several(club):
    ada, cy, counts = club.account("Ada"), club.account("Cy"), []
    for more in (1, 3):
        for _ in range(more):
            club.create(ada, {"guest": "Bo"}, ada)
            ada.create().move("finish")
            club.create(cy, cy, ada)
            Night(club, "Ada Cy Di Ed", table_size=2, rounds=1).start()
        with CaptureQueriesContext(connection) as statements:
            items = ada.all(INBOX)
        counts.append((len(items), len(statements)))
    assert counts == [(3, 9), (12, 9)]
