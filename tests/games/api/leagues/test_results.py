from uuid import uuid4

import pytest

from games.leagues.members.merges import merge, unmerge
from tests.support.api import ok, pointers, refusal
from tests.support.factories import OLGA, VariantFactory

WHY = {"reason": "A typo"}


def test_a_scorekeeper_enters_a_result_once_however_often_it_is_sent(club):
    keeper, results = club.account("Keeper", role="scorekeeper"), club.placings("Ada", "Bo")
    results[1] |= {"total": 45, "turns": 3}
    body = {"variant": "threes", "results": results, "reference": "table 4"}
    first, repeat = (
        club.send("POST", "/results", body, keeper, headers={"Idempotency-Key": "k"}) for _ in "12"
    )
    match = ok(first, 201)
    assert match == ok(repeat, 201) == ok(keeper.get(first["Location"])) | {"twins": []}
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


def correct(club, deed, match, *names, status=200, **fields):
    body = WHY | fields | ({"results": club.placings(*names)} if names else {})
    return ok(club.boss.post(f"/matches/{match['id']}/{deed}", body), 201 if names else status)


def counts(club, *matches):
    return [ok(club.boss.get(f"/matches/{each['id']}"))["ranked"] for each in matches]


def test_an_answer_names_the_twins_of_a_result_and_of_an_amendment(club):
    first, other = (club.report(*names, played_at="2024-03-06") for names in ("AB", "BA"))
    second = club.report("A", "B", played_at="2024-03-06")
    assert (first["twins"], other["twins"], second["twins"]) == ([], [], [first["id"]])
    assert correct(club, "amend", other, "A", "B")["twins"] == [first["id"], second["id"]]


def test_an_amendment_changes_the_variant_and_whether_it_is_a_friendly(club):
    other = VariantFactory(league=club.league)
    friendly = correct(club, "amend", club.report("A", "B"), "A", "B", ranked=False)
    assert (friendly["ranked"], club.points()) == (False, {})
    assert correct(club, "amend", friendly, "B", "A")["ranked"] is False
    last = club.boss.all(f"{club.path}/matches")
    [standing] = [each for each in last if not each["voided"]]
    new = correct(club, "amend", standing, "A", "B", ranked=True, variant=other.slug)
    assert (new["variant"], club.points()) == (other.slug, {"A": 3, "B": 1})


def test_an_amended_match_that_was_played_keeps_its_totals(club):
    table = club.start(club.account("Ada"), club.account("Bo")).play_out()
    means = club.column("mean_total")
    assert None not in means.values()
    once = correct(club, "amend", table.match, "Ada", "Bo")
    assert club.column("mean_total") == means
    results = club.placings("Bo", "Ada")
    results[0]["total"] = 29
    ok(club.boss.post(f"/matches/{once['id']}/void", WHY))
    correct(club, "restore", table.match)
    correct(club, "amend", table.match, results=results, status=201)
    assert club.column("mean_total") == means | {"Bo": 29}


def test_undoing_a_merge_gives_back_a_result_that_was_amended_meanwhile(club):
    match = club.report("Gil", "Bo")
    club.report("Gill", "Cy")
    merge(club["Gil"], club["Gill"], OLGA)
    without_them = correct(club, "amend", correct(club, "amend", match, "Bo", "Gill"), "Bo", "Cy")
    correct(club, "amend", without_them, "Bo", "Gill")
    unmerge(club["Gil"], OLGA)
    assert club.points() == {"Gill": 3, "Bo": 3, "Gil": 1, "Cy": 1}


def test_a_result_that_was_voided_and_entered_again_is_not_restored(club):
    first, second = club.report("A", "B"), club.report("A", "B")
    correct(club, "void", first)
    correct(club, "restore", first)
    correct(club, "void", second)
    again = club.report("A", "B")
    assert correct(club, "restore", second, status=409)["code"] == "replaced"
    correct(club, "void", again)
    correct(club, "restore", second)
    assert club.points() == {"A": 6, "B": 2}


class TestUnderACapOfOne:
    FULL, EMPTY = "2024-03-06", "2024-03-13"

    @pytest.fixture
    def first(self, club):
        ok(club.send("PATCH", "", {"weekly_cap": 1}))
        return club.report("A", "B", played_at=self.FULL)

    def test_a_new_date_is_judged_in_its_own_week_both_ways_round(self, club, first):
        capped = club.report("A", "C", played_at=self.FULL)
        moved = correct(club, "amend", capped, "A", "C", played_at=self.EMPTY)
        back = correct(club, "amend", moved, "A", "C", played_at=self.FULL)
        assert [each["ranked"] for each in (capped, moved, back)] == [False, True, False]
        assert "week of 2024-03-04" in back["unranked_reason"]

    @pytest.mark.parametrize(
        ("names", "fields"), [("AB", {"played_at": EMPTY}), ("AB", {"ranked": False}), ("DB", {})]
    )
    def test_what_an_amended_result_had_kept_out_counts(self, club, first, names, fields):
        capped = club.report("A", "C", played_at=self.FULL)
        correct(club, "amend", first, *names, **fields)
        assert counts(club, capped) == [True]

    def test_a_player_who_is_put_in_is_held_to_the_cap(self, club, first):
        other = club.report("C", "D", played_at=self.FULL)
        assert correct(club, "amend", other, "A", "D")["ranked"] is False

    def test_mending_a_result_older_than_the_cap_leaves_it_counted(self, club):
        one, other = (club.report("A", name, played_at=self.FULL) for name in "BC")
        ok(club.send("PATCH", "", {"weekly_cap": 1}))
        assert correct(club, "amend", one, "D", "A")["ranked"] is True
        correct(club, "void", other)
        assert correct(club, "restore", other)["ranked"] is True

    @pytest.mark.parametrize("taken_by", ["a new result", "one that it had kept out"])
    def test_a_restored_result_whose_room_is_taken_does_not_count(self, club, first, taken_by):
        other = club.report("A", "C", played_at=self.FULL)
        correct(club, "void", first, count_freed=taken_by != "a new result")
        if taken_by == "a new result":
            other = club.report("A", "C", played_at=self.FULL)
        correct(club, "restore", first)
        assert counts(club, first, other) == [False, True]
        assert club.points() == {"A": 3, "C": 1}
