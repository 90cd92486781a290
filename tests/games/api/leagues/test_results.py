from uuid import uuid4

import pytest

from tests.support.api import ok, pointers, refusal

WHY = {"reason": "A typo"}


def test_a_scorekeeper_enters_a_result_once_however_often_it_is_sent(club):
    keeper, results = club.account("Keeper", role="scorekeeper"), club.placings("Ada", "Bo")
    results[1] |= {"total": 45, "turns": 3}
    body = {"variant": "threes", "results": results, "reference": "table 4"}
    first, repeat = (
        club.send("POST", "/results", body, keeper, headers={"Idempotency-Key": "k"}) for _ in "12"
    )
    match = ok(first, 201)
    assert match == ok(repeat, 201) == ok(keeper.get(first["Location"]))
    assert (match["status"], match["ranked"], match["reference"]) == ("finished", True, "table 4")
    assert club.column("mean_total") == {"Ada": None, "Bo": 15}


def test_a_friendly_is_kept_and_counts_for_nothing(club):
    assert club.report("Ada", "Bo", ranked=False)["ranked"] is False
    assert len(club.boss.all(f"{club.path}/matches")) == 1
    assert club.points() == {}


@pytest.mark.parametrize(
    ("bad", "seat", "pointer"),
    [
        ({"variant": "nothing"}, {}, "#/variant"),
        ({"played_at": "2999-01-01"}, {}, "#/played_at"),
        ({"played_at": "0001-01-01"}, {}, "#/played_at"),
        ({"played_at": "9999-12-31"}, {}, "#/played_at"),
        ({}, {"player": str(uuid4())}, "#/results/1/player"),
        ({}, {"total": 31}, "#/results/1/total"),
        ({}, {"total": 10**30}, "#/results/1/total"),
    ],
)
def test_a_bad_result_is_named_and_nothing_is_stored(club, bad, seat, pointer):
    first, second = club.placings("Ada", "Bo")
    body = {"variant": "threes", "results": [first, second | seat], **bad}
    assert pointers(club.send("POST", "/results", body)) == [pointer]
    assert club.boss.all(f"{club.path}/matches") == []


def test_a_result_is_voided_and_restored(club):
    path = f"/matches/{club.report('Ada', 'Bo')['id']}"
    assert pointers(club.boss.post(f"{path}/void")) == ["#/reason"]
    assert ok(club.boss.post(f"{path}/void", WHY))["voided"] is True
    assert club.points() == {}
    assert ok(club.boss.post(f"{path}/restore", WHY))["voided"] is False
    assert club.points() == {"Ada": 3, "Bo": 1}


def test_an_amendment_takes_the_old_results_place_and_is_logged_with_who_made_it(club):
    old = club.report("Ada", "Bo", played_at="2024-03-06T20:00:00Z")
    path, body = f"/matches/{old['id']}", {"results": club.placings("Bo", "Cy"), **WHY}
    new = ok(club.boss.post(f"{path}/amend", body), 201)
    assert (new["replaces"], new["played_at"]) == (old["id"], old["played_at"])
    replaced = ok(club.boss.get(path))
    assert (replaced["voided"], replaced["replaced_by"]) == (True, new["id"])
    assert club.points() == {"Bo": 3, "Cy": 1}
    assert refusal(club.boss.post(f"{path}/restore", WHY))[0] == 409
    assert refusal(club.boss.post(f"{path}/amend", body))[0] == 409
    (logged,) = club.boss.all(f"{club.path}/corrections")
    expected = {"kind": "amend", "match": old["id"], "by_player": club.boss.id, **WHY}
    assert logged.items() >= expected.items()
    assert "Boss" in logged["by"]


def test_a_match_in_no_league_has_no_manager(club):
    table = club.boss.create().play_out()
    assert refusal(table.send("void", **WHY)) == (403, "forbidden")
