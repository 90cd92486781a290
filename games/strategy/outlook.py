"""How the round looks for every seat, if all play best from here."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from games.rules.threes.game import Threes
from games.rules.threes.options import ThreesRules
from games.rules.threes.rounds import start_round
from games.rules.threes.state import State
from games.strategy.advice import Choice, best_first
from games.strategy.figures import tidy
from games.strategy.odds import mean_totals
from games.strategy.round_states import Replay, RoundState
from games.strategy.spots import START, TurnRules, spot_of
from games.strategy.tables import RoundRules, after_restart, endings, situation, worth_of
from games.strategy.turn import Floats, plan


def outlook(rules: ThreesRules, state: State, choices: Sequence[Choice] = ()) -> list[float]:
    """By seat, the chance of the mark or of losing no life; with sums, minus the mean total.

    So more is always better, and a seat that is not in the match has 0. `choices` are the
    keeps of a waiting throw, best first, if the caller has ranked them already.
    """
    if state.rolled:
        spot = (choices or best_first(rules, state))[0].spot
    else:
        spot = spot_of(TurnRules.of(rules), state.kept)
    if rules.scoring == "total":
        return _minus_totals(rules, state, spot)
    picked = _picked(rules, state, spot)
    if rules.scoring == "tally":
        return picked
    seats_in = state.seats_in
    return [1 - chance if seat in seats_in else 0.0 for seat, chance in enumerate(picked)]


@lru_cache(maxsize=1024)
def opening_outlook(rules: ThreesRules, seats: int, scores: tuple[int, ...]) -> tuple[float, ...]:
    """As a round begins, by position. So are `scores`, which are empty before the first round."""
    state = Threes().start(rules, seats, [])
    state = start_round(replace(state, scores=scores or state.scores), 1, 0, [])
    return tuple(tidy(figure, 6) for figure in outlook(rules, state))


def _minus_totals(rules: ThreesRules, state: State, spot: int) -> list[float]:
    means, by_seat = mean_totals(rules), [0.0] * state.seat_count
    for seat in state.order:
        mean = means[spot if seat == state.to_play else START]
        by_seat[seat] -= mean if (total := state.totals[seat]) is None else total
    return by_seat


def _picked(rules: ThreesRules, state: State, spot: int) -> list[float]:
    now, by_seat = situation(rules, state), [0.0] * state.seat_count
    *outright, again = _by_spot(now.rules, now.round_state, now.row)[spot].tolist()
    holders = now.round_state.holders
    for n, seat in enumerate(now.holders):
        by_seat[seat] = outright[min(n, holders - 1)]
    for seat, chance in zip(now.to_play, outright[holders:], strict=True):
        by_seat[seat] = chance
    if restart := after_restart(now.rules, now.round_state.restart):
        go_again = state.order if isinstance(now.round_state, Replay) else now.holders + now.to_play
        for seat, chance in zip(go_again, restart, strict=True):
            by_seat[seat] += again * chance
    return by_seat


@lru_cache(maxsize=256)
def _by_spot(rules: RoundRules, round_state: RoundState, row: int) -> Floats:
    """The columns of the round state's table, from each spot of the turn being played."""
    restart = after_restart(rules, round_state.restart)
    ends = endings(rules, round_state, restart)[row]
    worth = worth_of(rules, round_state, restart, ends[np.newaxis])
    return plan(rules.turn, worth).expect(ends)
