"""Voiding, restoring and amending a table's result."""

from tests.games.tournaments.night import Night
from tests.support.api import ok, pointers, refusal


def test_a_void_leaves_the_table_to_be_played_again_even_after_the_end(club):
    night = Night(club, "A B", rounds=1)
    (table,) = night.start()
    first = night.result(table, "A", "B")
    assert refusal(night.send_result(table)) == (409, "table_taken")
    ok(night.correct(first, "void"))
    assert (night.read()["status"], night.read()["winners"]) == ("running", [])
    assert night.rounds()[0]["tables"][0]["match"] is None
    second = night.result(table, "B", "A")
    assert refusal(night.correct(first, "restore")) == (409, "table_taken")
    ok(night.correct(second, "void")), ok(night.correct(first, "restore"))
    assert night.names(night.read()["winners"]) == ["A"]


def test_a_result_that_a_started_round_depends_on_is_amended_and_not_voided(club):
    night = Night(club, "A B C D E F", format="knockout", table_size=3)
    first, _ = night.play_round("A B C", "D E F")
    (final,) = night.start()
    assert refusal(night.correct(first, "void")) == (409, "round_depends")
    assert pointers(night.correct(first, "amend", "A", "D")) == ["#/results/1/player"]
    harmless = ok(night.correct(first, "amend", "A", "C", "B"), 201)
    assert (harmless["warning"], harmless["table"]) == (None, first["table"])
    upsetting = ok(night.correct(harmless, "amend", "C", "A", "B"), 201)
    assert "Round 2 would have been drawn differently" in upsetting["warning"]
    assert club.logged("note")[-1] == upsetting["warning"]
    assert night.rounds()[1]["tables"] == [final]
    night.result(final)
    assert night.column("rank") == {"A": 1, "D": 2, "C": 3, "E": 4, "B": 5, "F": 5}


def test_an_amendment_tells_of_a_swiss_round_or_a_cut_that_it_would_have_changed(club):
    for shape in {"format": "swiss", "rounds": 2}, {"rounds": 1, "cut": 2}:
        night = Night(club, "A B C D", table_size=2, **shape)
        first, _ = night.play_round("A B", "C D")
        night.start()
        same = ok(night.correct(first, "amend", "A", "B"), 201)
        assert same["warning"] is None
        assert ok(night.correct(same, "amend", "B", "A"), 201)["warning"]


def test_a_mixers_rounds_depend_on_nothing_but_a_correction_discards_a_draft(club):
    night = Night(club, "A B")
    (first,), (second,) = night.play_round(), night.play_round()
    for match, *correction in (first, "void"), (first, "restore"), (second, "amend", "B", "A"):
        night.draw()
        assert night.correct(match, *correction).status_code in (200, 201)
        assert len(night.rounds()) == 2


def test_amending_the_last_table_changes_the_winner_and_not_the_end(club):
    night = Night(club, "A B", format="knockout")
    (final,), before = night.play_round(), night.read()
    ok(night.correct(final, "amend", "B", "A"), 201)
    assert night.read() == before | {"winners": night.ids("B")}
    changes = night.boss.all(f"{club.path}/changes")[-2:]
    assert [(c["type"], c["tournament"]) for c in changes] == [
        ("voided", night.id),
        ("result", night.id),
    ]
