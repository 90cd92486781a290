"""The effects and options that the usual rules do not have. Unless a test says otherwise, there
are four seats, seat 2 wears the hat, and seat 0 is to roll."""

import pytest

from games.rules.dice import secret_of_seed
from games.rules.game import Awaited
from games.rules.referee import Referee
from games.rules.refusals import IllegalMove, WrongMove
from games.rules.three_man.events import Crowned, HandedOut, Noted, RaceStarted
from tests.games.rules.three_man.table import PASS, ThreeMan, seated


def with_row(*effects, **options):
    """A double 6 has these effects."""
    return seated(table={"6:6": list(effects)}, **options)


def given(*to, **options):
    return seated(**options).roll(6, 6).give(*to)


def test_a_row_is_played_in_one_order_however_it_is_written():
    table = with_row("pass", "reverse", "give", "nose", "hand_out", "take_hat", "three_man")
    assert table.roll(6, 6).told == ["rolled", "drank", "crowned"]
    assert (table.drank, table.state.three_man) == ([(2, "three_man")], 0)
    assert table.hand_out(1).told == ["handed_out", "drank", "race_started"]
    assert table.react(0, 1, 2).awaited == [(0, "give")]
    assert table.give(1).roll(1, 6).told == ["rolled", "drank", "reversed", "turn_ended"]
    assert table.to_move == 3


@pytest.mark.parametrize(("seats", "across"), [(2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_across_is_half_way_round_to_the_left(seats, across):
    assert with_row("across", seats=seats, hat=1).roll(6, 6).drank == [(across, "across")]


def test_across_and_others_count_only_the_seats_that_are_in():
    table = with_row("across", "others", seats=5, roller=3).leave(4).roll(6, 6)
    assert table.drank == [(1, "across"), (0, "others"), (1, "others"), (2, "others")]


@pytest.mark.parametrize(("dice", "told"), [((6, 6), ["drank"]), ((1, 2), ["shed"])])
def test_take_hat_does_nothing_to_its_wearer_whose_throw_sheds_it_or_not_as_usual(dice, told):
    row = ["three_man", "take_hat"]
    assert seated(roller=2, table={"6:6": row, "1:2": row}).roll(*dice).told == ["rolled", *told]


def test_the_throw_that_takes_the_hat_does_not_shed_it():
    table = seated(table={"1:2": ["take_hat"]}).roll(1, 2)
    assert (table.events[1:], table.awaited) == ([Crowned(0, "taken", None)], [(0, "roll")])


def test_the_roller_hands_out_every_drink_in_one_move_and_the_cap_holds_for_each():
    table = with_row(*["hand_out"] * 5, drink_cap=3).roll(6, 6)
    assert table.awaiting == (Awaited(0, ("hand_out",), targets=(1, 2, 3), count=5),)
    for wrong in [(1,) * 4, (1,) * 6, (0, 1, 1, 1, 1), (1, 1, 1, 1, 4)]:
        with pytest.raises(IllegalMove):
            table.hand_out(*wrong)
    table.hand_out(1, 3, 1, 1, 1)
    assert [event.spared for event in table.events[1:]] == [False] * 4 + [True]
    assert (table.state.drinks, table.awaited) == ((0, 3, 0, 1), [(0, "roll")])


def test_the_clock_hands_everything_to_the_left():
    table = with_row("hand_out", "hand_out").roll(6, 6).leave(1)
    table.referee = Referee(table.game, table.referee.rules, secret_of_seed("clock"))
    assert table.time_out().events[1] == HandedOut(0, (2, 2))


def test_a_roller_who_leaves_hands_out_nothing():
    table = with_row("hand_out", "reverse").roll(6, 6).leave(0)
    assert (table.told, table.awaited) == (["left"], [(1, "roll")])


@pytest.mark.parametrize(("named", "begins"), [(0, 1), (2, 0)])
def test_in_a_chosen_opening_seat_0_names_anyone(named, begins):
    table = ThreeMan(opening="chosen")
    assert table.awaiting == (Awaited(0, ("crown",), targets=(0, 1, 2)),)
    with pytest.raises(IllegalMove):
        table.crown(3)
    assert table.crown(named).events[0] == Crowned(named, "opening", by=0)
    assert (table.state.round, table.awaited) == (1, [(begins, "roll")])


def test_if_seat_0_leaves_first_the_next_seat_chooses():
    assert ThreeMan(opening="chosen").leave(0).awaiting == (Awaited(1, ("crown",), targets=(1, 2)),)


def test_a_hat_on_the_table_costs_nobody_until_a_throw_in_turn_picks_it_up():
    table = ThreeMan(opening="none")
    assert (table.state.round, table.state.may_call, table.awaited) == (1, (), [(0, "roll")])
    with pytest.raises(WrongMove):
        table.call(1)
    assert table.roll(6, 6).give(1).roll(3, 5).state.three_man is None
    table.roll(3, 4)
    assert (table.drank, table.events[-1]) == ([(1, "left")], Crowned(0, "taken", None))


def test_a_hat_shed_onto_the_table_crowns_nobody_and_the_row_goes_on():
    table = seated(roller=2, after_shed="table").roll(3, 3)
    assert (table.told, table.state.three_man) == (["rolled", "shed"], None)
    assert table.give(0).roll(1, 4).roll(1, 3).events[1:] == [Crowned(2, "taken", None)]


def test_given_dice_shed_the_hat_onto_the_table_too():
    table = given(2, after_shed="table").roll(3, 5)
    assert (table.told, table.awaited) == (["rolled", "drank", "shed"], [(0, "roll")])


def test_a_leavers_hat_still_goes_left_and_one_on_the_table_stays_there():
    assert seated(after_shed="table").leave(2).state.three_man == 3
    assert ThreeMan(opening="none").leave(0).state.three_man is None


def test_on_a_row_that_does_not_shed_the_three_man_drinks_for_their_own_throw():
    table = seated(roller=2, shed_on=["1:2", "4:5"])
    assert table.roll(3, 5).drank == [(2, "three_man")]
    assert table.roll(5, 4).awaited == [(2, "crown")]
    assert seated(roller=2, shed_on=[]).roll(1, 2).awaited == [(2, "roll")]


def test_two_given_dice_shed_by_their_row_and_one_by_all_six_rows_of_its_face():
    sixes = [f"{face}:6" for face in range(1, 7)]
    assert "shed" in given(2, shed_on=["1:5"]).roll(5, 1).told
    assert "shed" not in given(2, 3, shed_on=["1:5"]).roll(5).roll(1).told
    assert "shed" in given(2, 3, shed_on=sixes).roll(6).roll(1).told
    assert "shed" not in given(2, 3, shed_on=sixes[1:]).roll(6).roll(2).told


@pytest.mark.parametrize(
    ("backfire", "owed"),
    [("sum", (8, 0, 0, 0)), ("none", (0, 4, 0, 4)), ("doubled", (16, 0, 0, 0))],
)
def test_matching_dice_cost_seconds_or_as_many_drinks(backfire, owed):
    assert given(1, 3, backfire=backfire).roll(4).roll(4).state.seconds == owed
    state = given(1, 3, backfire=backfire, give_in="drinks").roll(4).roll(4).state
    assert (state.drinks, state.seconds) == (owed, (0,) * 4)


def test_a_give_in_drinks_stops_at_the_cap():
    table = given(1, give_in="drinks", drink_cap=5).roll(2, 6)
    assert (len(table.drank), table.state.drinks) == (8, (0, 5, 0, 0))


def test_the_givers_throw_is_no_row_and_shedding_waits_for_it():
    table = given(2, backfire="throw_doubled", notes={"2:4": "Sing"}).roll(3, 3)
    assert (table.told, table.state.three_man) == (["rolled"], 2)
    assert table.awaiting == (Awaited(0, ("roll",), dice=2),)
    assert table.roll(*PASS).told == ["rolled", "drank", "shed"]
    assert (table.state.seconds[0], table.crown(1).awaited) == (12, [(0, "roll")])


def test_the_givers_throw_does_not_shed_their_own_hat():
    table = given(1, roller=2, backfire="throw_doubled").roll(5, 5).roll(1, 2)
    assert (table.told, table.state.three_man) == (["rolled", "drank"], 2)


def test_a_backfire_that_is_still_to_be_thrown_is_dropped_with_its_give():
    table = given(1, backfire="throw_doubled").roll(5, 5).leave(1)
    assert (table.state.gift, table.roll(*PASS).drank) == (None, [])


def test_a_foul_needs_no_turn_and_changes_nothing_else():
    table = seated(fouls="hat").roll(1, 4).react(0).foul(3)
    assert (table.drank, table.state.three_man) == ([(3, "foul")], 2)
    assert table.state.race.waiting == (1, 2, 3)


@pytest.mark.parametrize(("fouls", "hat"), [("drink", 2), ("hat", 0)])
def test_dropped_dice_cost_a_drink_and_perhaps_the_hat(fouls, hat):
    table = seated(fouls=fouls).foul(0, "dice")
    assert (table.drank, table.state.three_man, table.awaited) == (
        [(0, "foul")],
        hat,
        [(0, "roll")],
    )
    assert table.foul(0, "dice").told == ["fouled", "drank"]


def test_a_foul_is_refused_where_it_cannot_be():
    backfired = given(1, fouls="hat", backfire="throw_doubled").roll(5, 5)
    for table, seat, cause in [
        (seated(), 0, "rule"),
        (ThreeMan(fouls="drink"), 0, "rule"),
        (seated(fouls="drink").leave(1), 1, "rule"),
        (seated(fouls="drink"), 1, "dice"),
        (seated(fouls="drink").roll(6, 6), 0, "dice"),
        (given(1, fouls="drink"), 1, "dice"),
        (backfired, 0, "dice"),
    ]:
        with pytest.raises(WrongMove):
            table.foul(seat, cause)


def test_the_hosts_foul_is_no_sign_that_a_seat_is_back():
    table = with_row("hand_out", fouls="drink").roll(6, 6).time_out()
    assert table.foul(0, by_host=True).position.misses[0] == 1
    assert table.foul(0).position.misses[0] == 0


def test_a_newcomer_gets_the_hat_at_once_and_so_does_a_leaver_who_comes_back():
    table = seated(newcomer_hat=True).leave(1)
    assert table.arrive(4).events[1:] == [Crowned(4, "newcomer", None)]
    assert table.arrive(1).state.three_man == 1


def test_in_mid_row_the_hat_waits_for_the_last_newcomer_who_is_still_in():
    table = given(1, newcomer_hat=True).arrive(4).arrive(5).arrive(6).leave(6)
    assert table.state.three_man == 2
    assert table.roll(1, 5).events[-1] == Crowned(5, "newcomer", None)
    assert table.roll(*PASS).state.three_man == 5


def test_a_newcomer_in_the_opening_gets_the_hat_when_the_first_lap_begins():
    table = ThreeMan(newcomer_hat=True).arrive(3)
    assert table.state.three_man is None
    assert (table.roll(3).state.three_man, table.to_move) == (3, 1)


def test_a_note_comes_with_its_throw_in_turn_and_with_no_other():
    table = seated(notes={"6:6": "Make up a rule"}).roll(6, 6)
    assert (table.events[1:], table.state.note) == ([Noted(0, "Make up a rule")], "Make up a rule")
    assert (table.give(1).roll(6, 6).told, table.state.note) == (["rolled", "drank"], None)


def test_a_note_on_a_race_is_its_gesture():
    table = seated(notes={"1:4": "Stand up"}).roll(1, 4)
    assert table.events[1:] == [
        RaceStarted("thumb", table.state.race.roll, (0, 1, 2, 3), "Stand up")
    ]
