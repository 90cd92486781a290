import pytest

from games.rules.events import Left, Undone
from games.rules.refusals import IllegalMove, NotYourTurn, WrongMove
from games.rules.replay import Mismatch, replay
from tests.games.rules.three_man.table import ThreeMan, seated


def test_a_newcomer_sits_between_the_highest_seat_and_seat_0_and_is_in_at_once():
    table = seated(3, hat=1).roll(4, 5).arrive(3)
    assert (table.told, table.state.drinks) == (["arrived"], (1, 1, 1, 0))
    assert table.roll(5, 6).drank == [(3, "right")]
    assert table.call(3).drank == [(1, "call")]
    assert table.roll(2, 2).give(3).awaited == [(3, "roll")]


def test_the_lap_under_way_does_not_wait_for_them_but_the_next_does():
    table = seated(3, hat=2).arrive(3).passes(3)
    assert (table.state.round, table.to_move) == (2, 3)
    assert table.passes(3).state.round == 2
    assert table.passes(1).state.round == 3


def test_they_take_no_part_in_a_race_that_has_begun():
    table = seated(3).roll(1, 4).arrive(3)
    with pytest.raises(NotYourTurn):
        table.react(3)
    assert table.react(0, 1).drank == [(2, "thumb")]
    assert table.roll(1, 5).state.race.waiting == (0, 1, 2, 3)


def test_in_the_opening_they_roll_in_turn_and_the_first_lap_waits_for_them():
    table = ThreeMan(2).roll(1).arrive(2).roll(1)
    assert table.roll(3).state.three_man == 2
    assert table.passes(2).state.round == 1


def test_a_leaver_gets_their_seat_back_with_its_counts_and_calls():
    table = seated(call_limit=1).roll(4, 5).call(1).leave(1).arrive(1)
    assert (table.status_of(1), table.state.drinks[1]) == ("in", 1)
    assert 1 not in table.state.may_call


def test_a_leaver_has_no_second_salt():
    table = ThreeMan(3, secret=bytes(32)).roll(salt="mine").leave(0).arrive(0)
    while table.awaited != [(0, "roll")]:
        table.time_out()
    with pytest.raises(IllegalMove, match="first roll"):
        table.roll(salt="again")


def test_a_seat_that_the_clock_threw_out_starts_afresh():
    table = seated(move_seconds=5).roll(1, 4).react(0, 1).time_out()
    for _ in range(2):
        table.roll(1, 4).react(0, 1).time_out()
    assert (table.status_of(3), table.position.misses[3]) == ("left", 3)
    assert table.arrive(3).position.misses[3] == 0


@pytest.mark.parametrize(("seats", "seat"), [(3, 1), (3, 4), (3, -1), (16, 16)])
def test_only_the_next_of_sixteen_seats_or_one_that_has_left_can_arrive(seats, seat):
    with pytest.raises(WrongMove):
        ThreeMan(seats).arrive(seat)


@pytest.mark.parametrize("step", ["arrival", "removal", "finish"])
def test_a_log_that_takes_back_what_was_no_move_does_not_replay(step):
    table = seated()
    referee, position, first = table.referee, table.position, len(table.log) + 1
    steps = {
        "arrival": referee.arrive(position, 4),
        "removal": referee.leave(position, Left(1, removed=True)),
        "finish": referee.stop(position, "called_off"),
    }
    replay(referee, table.take(steps[step]).log)
    with pytest.raises(Mismatch):
        replay(referee, [*table.log, Undone(first, len(table.log))])
