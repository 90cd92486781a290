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


def test_a_cups_amendment_seats_the_right_player_and_a_second_one_seats_another(club):
    night = Night(club, "A B C D E F", format="knockout", table_size=3)
    first, _ = night.play_round("A B C", "D E F")
    (final,) = night.start("A D")
    assert refusal(night.correct(first, "void")) == (409, "round_depends")
    assert pointers(night.correct(first, "amend", "A", "D")) == ["#/results/1/player"]
    for order, seating in ("ACB", "A D"), ("BAC", "B D"), ("CAB", "C D"):
        first = ok(night.correct(first, "amend", *order), 201)
        assert (first["warning"], night.seating(2)) == (None, [seating])
    assert club.logged() == ["amend", "amend", "reseat", "amend", "reseat"]
    night.result(final, "C", "D")
    assert night.column("rank") == {"C": 1, "D": 2, "A": 3, "E": 3, "B": 5, "F": 5}


def test_the_right_player_takes_over_a_walkover_and_the_seat_that_it_led_to(club):
    night = Night(club, "A B C D E F G H", format="knockout", table_size=2)
    first, *_ = night.play_round("A B", "C D", "E F", "G H")
    _, other = night.start("A C", "E G")
    ok(night.absent(2, "C")), night.result(other), night.start("A E")
    assert ok(night.correct(first, "amend", "B", "A"), 201)["warning"] is None
    assert (night.names(night.rounds()[1]["byes"]), night.seating(3)) == (["B"], ["B E"])


def test_if_the_next_table_has_a_match_the_warning_says_what_to_do_and_that_works(club):
    night = Night(club, "A B C D", format="knockout", table_size=2)
    first, _ = night.play_round("A B", "C D")
    (final,) = night.play_round("A C")
    warning = ok(night.correct(first, "amend", "B", "A"), 201)["warning"]
    assert "Void or abandon that match, and then reseat round 2." in warning
    assert club.logged("note")[-1] == warning
    assert refusal(night.reseat(2, "B C")) == (409, "table_taken")
    ok(night.correct(final, "void"))
    (table,) = ok(night.reseat(2, "B C"))["tables"]
    assert refusal(night.correct(final, "restore")) == (409, "tournament_conflict")
    night.result(table)
    assert night.outcome() == ("finished", ["B"])


def test_the_right_player_who_went_home_as_the_loser_can_come_back_to_their_seat(club):
    night = Night(club, "A B C D E F G H", format="knockout", table_size=2)
    first, *_ = night.play_round("A B", "C D", "E F", "G H")
    night.withdraw("B"), night.start("A C", "E G")
    assert "has withdrawn" in ok(night.correct(first, "amend", "B", "A"), 201)["warning"]
    assert night.seating(2) == ["E G"]
    ok(night.enter("B"))
    assert night.seating(2) == ["B C", "E G"]


def test_an_amendment_changes_who_made_the_cut(club):
    night = Night(club, "A B C D", table_size=2, rounds=1, cut=2)
    first, _ = night.play_round("A B", "C D")
    (final,) = night.start("A C")
    assert ok(night.correct(first, "amend", "B", "A"), 201)["warning"] is None
    night.result(final, "B", "C")
    assert night.column("rank") == {"B": 1, "C": 2, "A": 3, "D": 3}


def test_an_amendment_tells_of_a_swiss_round_that_it_would_have_changed(club):
    night = Night(club, "A B C D", table_size=2, format="swiss", rounds=2)
    first, _ = night.play_round("A B", "C D")
    night.start()
    same = ok(night.correct(first, "amend", "A", "B"), 201)
    assert same["warning"] is None
    warning = ok(night.correct(same, "amend", "B", "A"), 201)["warning"]
    assert "Round 2 would have been drawn differently" in warning


def test_no_correction_touches_a_mixers_draft(club):
    night = Night(club, "A B")
    (first,), (second,), draft = night.play_round(), night.play_round(), night.draw()
    for match, *correction in (first, "void"), (first, "restore"), (second, "amend", "B", "A"):
        assert night.correct(match, *correction).json().get("warning") is None
        assert night.rounds()[2] == draft


def test_a_swiss_draft_is_kept_with_a_warning(club):
    night = Night(club, "A B C D", table_size=2, format="swiss")
    (first, _), draft = night.play_round("A B", "C D"), night.draw()
    assert "draw again" in ok(night.correct(first, "amend", "B", "A"), 201)["warning"]
    assert night.rounds()[1] == draft


def test_a_cups_draft_is_mended_and_waits_for_a_table_that_is_played_again(club):
    night = Night(club, "A B C D", format="knockout", table_size=2)
    first, _ = night.play_round("A B", "C D")
    night.draw(), ok(night.reseat(2, "C A"))
    first = ok(night.correct(first, "amend", "B", "A"), 201)
    assert "so has round 2, at table 1. Print its lists and slips again" in first["warning"]
    assert night.seating(2) == ["C B"]
    ok(night.correct(first, "void"))
    assert refusal(night.post("rounds/2/start")) == (409, "tournament_conflict")
    night.result(night.rounds()[0]["tables"][0], "A", "B")
    ok(night.post("rounds/2/start"))
    assert (night.seating(2), night.stored.draft_note) == (["C A"], "")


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


def test_an_amendment_leaves_alone_whomever_a_manager_has_seated(club):
    night = Night(club, "A B C D E F", format="knockout", table_size=3)
    first, _ = night.play_round("C B A", "D E F")
    night.start("A D"), ok(night.reseat(2, "C A"))
    assert night.names(night.rounds()[1]["absent"]) == ["D"]
    assert ok(night.correct(first, "amend", "B", "A", "C"), 201)["warning"] is None
    assert night.seating(2) == ["C B"]
