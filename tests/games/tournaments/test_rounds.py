"""Settings, drafts, and what the league's readers are told."""

import json
from datetime import date

from games.leagues.access import OPERATOR
from games.tournaments.documents import View
from games.tournaments.lifecycle import create_tournament, last_settings
from games.tournaments.rounds import swap
from tests.games.leagues.club import refused_at
from tests.games.tournaments.night import Night
from tests.support.api import ok, pointers, refusal


def test_settings_that_make_no_tournament_are_refused_by_name(club):
    boss = club.account("Boss", manages=True)
    good = {"name": "Cup", "variant": "threes", "format": "swiss", "table_size": 5}
    for field, wrong in [
        ("variant", {"variant": "three-man"}),
        ("advance", {"advance": 3}),
        ("cut", {"format": "knockout", "cut": 4}),
        ("points", {"points": [1, 3]}),
        ("table_size", {"table_size": 9}),
        ("rounds", {"rounds": 51}),
        ("name", {"name": "\u200b"}),
        ("starts_at", {"starts_at": "9999-12-31T23:00:00Z"}),
    ]:
        assert pointers(boss.post(f"{club.path}/tournaments", good | wrong)) == [f"#/{field}"]
    assert not club.league.tournaments.exists()


def test_points_are_the_seasons_and_a_night_starts_from_the_last(club):
    club.season(ends_on=date(2999, 1, 1), points=[5, 3, 1])
    assert last_settings(club.league)["variant"].slug == "threes"
    Night(club, "A B", format="swiss", table_size=6, rounds=4, cut=2).start()
    Night(club, "A B", format="knockout").start()
    again = create_tournament(club.league, OPERATOR, **last_settings(club.league))
    assert (again.format, again.table_size, again.cut, again.points) == ("swiss", 6, 2, [5, 3, 1])
    Night(club, "A B", format="knockout").start()
    assert last_settings(club.league)["format"] == "knockout"
    reader = club.account("Reader")
    assert len(reader.all(f"{club.path}/tournaments?status=running&status=finished")) == 3


def test_a_change_of_settings_discards_a_draft_and_spares_what_has_started(club):
    night = Night(club, "A B C D")
    night.play_round(), night.play_round(), night.draw()
    ok(night.change(name="Quiz night"))
    assert len(night.rounds()) == 3
    assert refusal(night.change(format="swiss")) == (409, "tournament_conflict")
    assert pointers(night.change(rounds=1)) == ["#/rounds"]
    assert ok(night.change(rounds=2))["status"] == "finished"
    assert len(night.rounds()) == 2


def test_nothing_tells_anyone_but_a_manager_of_a_draft(open_club, anyone):
    night, keeper = Night(open_club, "A B"), open_club.account("K", role="scorekeeper")

    def all_there_is(reader):
        parts = (f"{open_club.path}/changes", night.path, f"{night.path}/standings")
        export = json.loads(reader.get(f"{open_club.path}/export").getvalue())
        return (
            [ok(reader.get(part)) for part in parts],
            night.rounds(reader),
            export.get("tournaments"),
        )

    before = all_there_is(keeper), all_there_is(anyone)
    table = night.draw()["tables"][0]
    assert (all_there_is(keeper), all_there_is(anyone)) == before
    assert refusal(keeper.get(f"{night.path}/rounds/1"))[0] == 404
    assert refusal(night.absent(1, "A", by=keeper))[0] == 404
    assert pointers(keeper.post("/matches", {"table": table["id"]})) == ["#/table"]
    assert refusal(night.post("rounds")) == (409, "draft_waiting")
    assert ok(night.post("rounds/1/start")) == ok(night.post("rounds/1/start"))
    assert night.rounds(anyone)[0]["tables"] == [table]
    last = anyone.all(f"{open_club.path}/changes")[-1]
    assert (last["type"], last["tournament"]) == ("tournament", night.id)


def test_a_draft_is_reseated_with_everyone_in_it_once(club):
    night = Night(club, "A B C D E", table_size=3)
    night.draw(), night.enter("Late")
    assert night.names(map(str, View(night.stored, with_draft=True).unseated)) == ["Late"]

    def reseat(*tables):
        return night.reseat(1, *tables)

    assert pointers(reseat("A B", "C D")) == ["#/tables"]
    assert pointers(reseat("A B C", "D A")) == pointers(reseat("A B C", "D X")) == ["#/tables/1/1"]
    assert pointers(reseat("A B C D", "E Late")) == ["#/tables/0"]
    ok(reseat("A B C", "D E Late"))
    a, e = club["A"].player_id, club["E"].player_id
    assert refused_at(swap, night.stored, 1, a, a, OPERATOR) == "players"
    swap(night.stored, 1, a, e, OPERATOR)
    started = ok(night.post("rounds/1/start"))["tables"]
    assert [night.names(t["players"]) for t in started] == [[*"EBC"], ["D", "A", "Late"]]


def test_only_the_last_round_is_dropped_and_only_with_no_match(club):
    night = Night(club, "A B")
    (match,), _ = night.play_round(), night.start()

    def drop(number):
        return night.boss.request("DELETE", f"{night.path}/rounds/{number}").status_code

    assert [drop(1), drop(2), drop(2), drop(1)] == [409, 204, 404, 409]
    ok(night.correct(match, "void"))
    assert (drop(1), night.read()["status"]) == (204, "open")
    assert refusal(night.correct(match, "restore")) == (409, "tournament_conflict")


def test_a_repeated_key_gives_the_round_that_it_drew(club):
    night = Night(club, "A B C D")
    first, again = (
        night.boss.post(f"{night.path}/rounds", None, {"Idempotency-Key": "k"}) for _ in "12"
    )
    assert ok(first, 201) == ok(again, 201)


def test_finishing_early_has_a_winner_and_cancelling_has_none(club):
    for how, status, winners in ("finish", "finished", ["A"]), ("cancel", "cancelled", []):
        night = Night(club, "A B")
        night.play_round()
        (table,), _ = night.start(), night.draw()
        ended = ok(night.post(how))
        assert (ended["status"], night.names(ended["winners"])) == (status, winners)
        assert [each["status"] for each in night.rounds()] == ["over", "over"]
        for refused in night.post(how), night.post("rounds"), night.send_result(table):
            assert refusal(refused) == (409, "tournament_over")


def test_a_started_round_is_reseated_around_the_tables_that_have_a_match(club):
    night = Night(club, "A B C D E F G", table_size=3)
    first, second, third = night.start("A B C", "D E", "F G")
    ok(night.absent(1, "C")), night.result(first, "A", "B"), night.enter("Late")
    for moved in ("A D", "B E", "F G"), ("D E", "F G"), ("B A", "D E", "F G"):
        assert refusal(night.reseat(1, *moved)) == (409, "table_taken")
    assert pointers(night.reseat(1, "A B", "D E F")) == ["#/tables"]
    assert pointers(night.reseat(1, "A B", "D E", "F G D")) == ["#/tables/2/2"]
    reseated = ok(night.reseat(1, "G F Late", "A B", "E D C"))
    assert [table["id"] for table in reseated["tables"]] == [first["id"], second["id"], third["id"]]
    assert (night.seating(1), reseated["absent"]) == (["A B", "E D C", "G F Late"], [])
    ok(night.reseat(1, "A B", "E D C", "G F Late"))
    assert club.logged("kind", "note")[1:] == [("reseat", "Tonight, round 1, table 2 and table 3.")]
    last = night.boss.all(f"{club.path}/changes")[-1]
    assert (last["type"], last["tournament"]) == ("tournament", night.id)


def test_a_loser_is_given_the_seat_of_a_finalist_who_withdrew(club):
    night = Night(club, "A B C D", format="knockout", table_size=2)
    night.play_round("A B", "C D")
    (final,) = night.start()
    night.withdraw("B"), night.withdraw("A")
    assert refusal(night.reseat(1, "A B", "C D")) == (409, "round_depends")
    assert ok(night.reseat(2, "B C"))["tables"][0]["id"] == final["id"]
    assert night.outcome() == ("running", [])
    assert refusal(night.enter("A")) == (409, "tournament_conflict")
    night.result(final, "B", "C")
    assert night.outcome() == ("finished", ["B"])


def test_a_night_called_after_its_day_follows_its_date_and_a_cup_sheds_a_cut(club):
    starts_at = "2031-05-06T20:00:00Z"
    night = Night(club, "A B", name="Tuesday 6 May 2031", starts_at=starts_at, cut=2)
    changed = ok(night.change(starts_at="2031-05-07T20:00:00Z", format="knockout", cut=2))
    assert (changed["name"], changed["cut"]) == ("Wednesday 7 May 2031", None)
