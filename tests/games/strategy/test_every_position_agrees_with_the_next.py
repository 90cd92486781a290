"""If each chance is what the real rules make of the chances one move on, all of them are right."""

from itertools import combinations
from random import Random

import pytest

from games.rules.events import Rolled
from games.rules.refusals import IllegalMove
from games.rules.threes.events import Kept
from games.rules.threes.moves import Keep
from games.strategy.advice import advise
from games.strategy.outlook import outlook
from games.strategy.reviewer import PlayedMove, outcome_of
from tests.games.strategy import slow
from tests.games.strategy.table import THREES, Table
from tests.support.random_play import random_match

RULES = [
    {"scoring": scoring, "ties": ties, "target": 2, **turn}
    for scoring, ties in [
        *((scoring, ties) for scoring in ("tally", "lives") for ties in ("roll_off", "share")),
        *(("tally", "replay"), ("lives", "replay"), ("total", "roll_off")),
    ]
    for turn in [
        {"five_sixes": "any"},
        {"five_sixes": "first_roll", "zero_face": 2, "must_keep_zeros": True},
        {"five_sixes": "any", "zero_face": 6},
    ]
]


def after_each_keep(rules, state):
    """By the faces kept, the outlook after every keep that the rules allow."""
    outlooks = {}
    for count in range(1, len(state.rolled) + 1):
        for faces in set(combinations(sorted(state.rolled), count)):
            try:
                after = THREES.apply(rules, state, state.to_play, Keep(faces=faces), log := [])
            except IllegalMove:
                continue
            made = PlayedMove(0, Kept(state.to_play, (), faces), False, state, after, log)
            outlooks[faces] = outcome_of(rules, made) or outlook(rules, after)
    return outlooks


def check(rules, state):
    if state.phase == "keep":
        outlooks, options = after_each_keep(rules, state), advise(rules, state)
        worths = [-each.mean_total if each.chance is None else each.chance for each in options]
        assert sorted(each.faces for each in options) == sorted(outlooks)
        assert worths == sorted(worths, reverse=True)
        assert worths == pytest.approx(
            [outlooks[each.faces][state.to_play] for each in options], abs=1e-8
        )
        assert outlook(rules, state) == pytest.approx(outlooks[options[0].faces], abs=1e-8)
    else:
        mean = [0.0] * state.seat_count
        for dice, likelihood in slow.throws(5 - len(state.kept)):
            thrown = THREES.throw(rules, state, Rolled(state.to_play, 0, dice, None), [])
            for seat, figure in enumerate(outlook(rules, thrown)):
                mean[seat] += float(likelihood) * figure
        assert outlook(rules, state) == pytest.approx(mean, abs=1e-8)


@pytest.mark.parametrize("options", RULES, ids=lambda options: "-".join(map(str, options.values())))
def test_in_random_matches_with_ties_moons_and_leavers(options):
    for seats in (2, 3, 5):
        match = random_match(THREES, f"{options}{seats}", options, seats, real_dice=True)
        states = [step.position.state for step in match.steps]
        for phase, count in [("keep", 12), ("roll", 2)]:
            found = [state for state in states if state.phase == phase]
            for state in Random(seats).sample(found, min(count, len(found))):
                check(match.referee.rules, state)


@pytest.mark.parametrize(
    "options",
    [
        {"ties": "roll_off"},
        {"ties": "replay"},
        {"ties": "share", "scores": (2, 0, 2, 1, 0, 0, 2, 0)},
        {"ties": "share", "scores": (0, 0, 1, 1, 0, 0, 2, 2)},
        {"ties": "share", "scoring": "lives", "target": 1},
        {"ties": "share", "scoring": "lives", "scores": (1, 1, 1, 2, 1, 1, 2, 1)},
    ],
)
def test_while_eight_seats_tie_one_after_another(options):
    table = Table(8, five_sixes="any", **options)
    for _ in range(10):
        check(table.rules, table.throw(3, 3, 1, 2, 4).state)
        check(table.rules, table.keep(3, 3, 1).state)
        table.turn(2, 4)
