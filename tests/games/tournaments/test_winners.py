"""Who wins: after an early finish, a withdrawal, a reopening or a lot."""

import pytest

from tests.games.tournaments.night import Night
from tests.support.api import ok, pointers, refusal


def test_finishing_during_a_final_crowns_the_leader_at_the_cut(club):
    night = Night(club, "A B C D E", table_size=5, rounds=1, cut=4, points=[5, 4, 3, 2, 1])
    night.play_round(), night.start()
    assert night.column("rank") == {"A": 1, "B": 2, "C": 3, "D": 4, "E": 5}
    ok(night.post("finish"))
    assert night.outcome() == ("finished", ["A"])


def test_a_cup_with_no_cut_that_is_finished_early_has_no_leader(club):
    night = Night(club, "A B C D", format="knockout", table_size=2)
    night.play_round("A B", "C D"), night.start(), ok(night.post("finish"))
    assert night.outcome() == ("finished", [])


def test_a_leader_who_withdraws_does_not_win(club):
    night = Night(club, "A B", rounds=7)
    night.play_round(), night.withdraw("A")
    assert night.outcome() == ("finished", ["B"])
    assert night.column("rank") == {"B": 1, "A": 2}


def test_a_finalists_mistaken_withdrawal_is_taken_back(club):
    ada, night = club.account("A"), Night(club, "A B C D", format="knockout", table_size=2)
    night.play_round("A B", "C D")
    (final,) = night.start()
    night.withdraw("A", ada)
    assert night.outcome() == ("finished", ["C"])
    assert refusal(night.post("entrants", by=ada)) == (409, "tournament_over")
    assert refusal(night.post("reopen", by=ada)) == (403, "forbidden")
    reopened = ok(night.post("reopen"))
    assert (reopened["status"], reopened["finished_at"]) == ("running", None)
    assert refusal(night.post("reopen")) == (409, "tournament_conflict")
    ok(night.post("entrants", by=ada))
    night.result(final, "A", "C")
    assert night.outcome() == ("finished", ["A"])


@pytest.mark.parametrize("how", ["finish", "cancel"])
def test_an_early_end_is_taken_back_and_the_night_goes_on(club, how):
    night = Night(club, "A B", rounds=1)
    (table,) = night.start()
    ok(night.post(how)), ok(night.post("reopen"))
    night.result(table, "B", "A")
    assert night.outcome() == ("finished", ["B"])
    assert club.logged() == ["end_night", "reopen_night"]


def test_a_night_that_was_played_out_stays_reopened_for_another_round(club):
    night = Night(club, "A B", rounds=1)
    (match,) = night.play_round()
    ok(night.post("reopen")), ok(night.change(name="Longer"))
    assert night.outcome() == ("running", [])
    ok(night.correct(match, "amend", "B", "A"), 201)
    assert night.outcome() == ("finished", ["B"])
    ok(night.post("reopen")), ok(night.post("finish"))
    assert not night.stored.ended_early
    ok(night.post("reopen")), ok(night.change(rounds=3))
    night.play_round(), night.play_round()
    assert night.outcome() == ("finished", ["A"])


@pytest.fixture
def tied(club):
    """A leads, and B, C and D are level for the last two places of the cut."""
    night = Night(club, "A B C D E", table_size=5, rounds=1, cut=3, points=[9, 3, 3, 3])
    night.result(night.start()[0], "A", "B C D", "E")
    return night


def finalists(night):
    return set(night.seating(2)[0].split())


def test_the_lot_at_a_cut_is_named_and_cast_once(tied):
    drawn = set()
    for _ in range(8):
        assert sorted(tied.names(tied.draw()["by_lot"])) == ["B", "C", "D"]
        drawn.add(frozenset(finalists(tied)))
        tied.boss.request("DELETE", f"{tied.path}/rounds/2")
    assert len(drawn) == 1
    assert tied.rounds()[0]["by_lot"] == []


def test_a_manager_seats_any_of_those_in_the_lot_and_nobody_else(tied):
    tied.draw()
    (unlucky,), lucky = set("BCD") - finalists(tied), min(finalists(tied) - {"A"})
    assert pointers(tied.reseat(2, f"A {lucky} E")) == ["#/tables/0/2"]
    assert pointers(tied.reseat(2, "B C D")) == pointers(tied.reseat(2, "A B C D")) == ["#/tables"]
    ok(tied.reseat(2, f"A {lucky} {unlucky}"))
    tied.withdraw("E")
    (final,) = ok(tied.post("rounds/2/start"))["tables"]
    tied.result(final, unlucky, "A", lucky)
    assert tied.outcome() == ("finished", [unlucky])


def test_whoever_withdraws_from_a_cuts_draft_makes_room_for_the_next_best(tied):
    tied.draw(), tied.withdraw("A")
    assert (finalists(tied), tied.rounds()[1]["by_lot"]) == (set("BCD"), [])
    ok(tied.enter("A"))
    assert "A" in finalists(tied)
    assert len(finalists(tied)) == len(tied.rounds()[1]["by_lot"]) == 3
