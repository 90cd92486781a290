import pytest

from games.rules.events import Rolled, TimedOut
from games.rules.replay import replay
from games.rules.threes.events import Kept, ThreesRoundEnded
from games.strategy.review_report import Interruption, ReviewedKeep
from games.strategy.reviewer import review
from tests.games.strategy.table import THREES, Table
from tests.support.random_play import random_match

ONE, SIX = (3, 3, 3, 3, 1), (3, 3, 3, 3, 6)


def steps_of(reviewed):
    return [step for each in reviewed.rounds for step in each.steps]


@pytest.mark.parametrize("seed", range(60))
def test_par_luck_skill_gifts_and_interruptions_add_up_to_the_outcome(seed):
    match = random_match(THREES, seed)
    rules, log = match.referee.rules, match.log
    reviewed = review(rules, replay(match.referee, log))

    for seat in reviewed.seats:
        causes = seat.par + seat.luck + seat.skill + seat.gifts + seat.interruptions
        assert causes == pytest.approx(seat.outcome, abs=1e-6)
        assert seat.skill <= 0
        if rules.scoring == "tally":
            assert seat.outcome == match.position.state.scores[seat.seat]

    rounds = [each.round for each in log if isinstance(each, ThreesRoundEnded) and each.round]
    assert set(rounds) <= {each.round for each in reviewed.rounds}
    keeps = [step for step in steps_of(reviewed) if isinstance(step, ReviewedKeep)]
    assert [step.event for step in keeps] == [n for n, e in enumerate(log, 1) if type(e) is Kept]
    assert all(step.timed_out == isinstance(log[step.event - 2], TimedOut) for step in keeps)


def test_a_throw_is_luck_and_a_poor_keep_is_a_gift_to_the_other_seat():
    table = Table(target=1).turn(3, 3, 3, 3, 2).throw(*ONE).keep(3, 3, 3, 3).turn(6)
    reviewed = table.review()
    winner, loser = reviewed.seats
    *_, throw, keep, last_throw, _ = reviewed.rounds[0].steps

    hope = 2 / 6 + 0.526984 / 6
    assert throw.outlook == (0, 1)
    assert (keep.faces, keep.best) == ((3, 3, 3, 3), (1, 3, 3, 3, 3))
    assert keep.cost == pytest.approx(1 - hope, abs=1e-6)
    assert last_throw.luck == pytest.approx(-hope, abs=1e-6)
    assert loser.skill == pytest.approx(-winner.gifts) == pytest.approx(-keep.cost)
    assert (loser.choices, loser.mistakes, loser.accuracy) == (1, 1, 0)
    assert (winner.outcome, winner.skill, winner.accuracy) == (1, 0, 1)
    assert winner.luck == pytest.approx(-loser.luck)


def test_a_move_that_was_taken_back_is_not_reviewed():
    table = Table(target=1).throw(*ONE).keep(1).undo().keep(*ONE).turn(6, 6, 6, 6, 5)
    reviewed = table.review()
    assert reviewed.seats[0].skill == 0
    assert [type(table.log[step.event - 1]) for step in steps_of(reviewed)] == [Rolled, Kept] * 2


def test_an_opening_is_not_reviewed_but_sets_the_order():
    table = Table(target=1, first_opener="high_die").throw(1).throw(6).turn(*ONE).turn(*SIX)
    reviewed = table.review()
    assert [each.round for each in reviewed.rounds] == [1]
    assert reviewed.seats[1].par == pytest.approx(0.473016, abs=1e-6)


def test_a_replayed_round_counts_once():
    reviewed = Table(target=1, ties="replay").turn(*ONE).turn(*ONE).turn(*ONE).turn(*SIX).review()
    assert [(each.round, each.replay) for each in reviewed.rounds] == [(1, False), (2, True)]
    assert (reviewed.seats[0].rounds, reviewed.seats[0].outcome) == (1, 1)


def test_with_lives_the_outcome_is_the_rounds_survived():
    table = Table(3, scoring="lives", target=1).turn(*ONE).turn(*SIX).turn(*ONE)
    reviewed = table.turn(*ONE).turn(*SIX).review()
    assert [(seat.outcome, seat.rounds) for seat in reviewed.seats] == [(2, 2), (0, 1), (1, 2)]


def test_sums_are_reviewed_in_points_and_their_roll_off_by_itself():
    reviewed = Table(scoring="total", target=1).turn(*ONE).turn(*ONE).turn(*SIX).turn(*ONE).review()
    first = reviewed.seats[0]
    assert (reviewed.unit, [each.round for each in reviewed.rounds]) == ("points", [1, 1])
    assert (first.outcome, first.skill, first.gifts) == (-7, -3, 0)
    assert first.par == pytest.approx(-2 * 6.253979)


def test_a_leaver_hands_its_chance_to_the_others():
    reviewed = Table(3, target=1).leave(1).turn(*ONE).turn(*SIX).review()
    leave = reviewed.rounds[0].steps[0]
    assert leave == Interruption(4, (0.473016, 0, 0.526984), seat=1)
    assert reviewed.seats[1].interruptions == -reviewed.seats[1].par


@pytest.mark.parametrize("deserted", [False, True])
def test_an_abandoned_round_gives_nobody_a_mark(deserted):
    table = Table(3).turn(*ONE)
    stop, cause = (table.referee.desert, 1) if deserted else (table.referee.stop, "idle")
    reviewed = table.take(stop(table.position, cause)).review()
    assert steps_of(reviewed)[-1] == Interruption(7, (0, 0, 0), seat=1 if deserted else None)
    assert sum(seat.interruptions for seat in reviewed.seats) == pytest.approx(-1)
