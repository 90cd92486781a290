"""Everyone's chances in a round when each seat plays for its own: backward from the last seat.

A table has a row for each deciding total so far. Its columns are the chance of being picked for
each holder and each seat yet to play, and last the chance of a tie that restarts play. What a
restart is worth to a seat depends on the tables in turn, so it is guessed, and then corrected
until it no longer changes.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.rules.threes.options import ThreesRules
from games.rules.threes.state import State, highest, lowest
from games.rules.value import Seats
from games.strategy.round_states import Replay, RollOff, RoundState, Share, Verdict, sharing
from games.strategy.spots import MOON, RESULTS, TurnRules, result_of
from games.strategy.turn import Floats, plan
from players.core.pauses import pause

#: A table takes 28 kB at most, and one set of rules needs up to 200 for all seat counts.
TABLES_KEPT = 800
SETTLED = 1e-9
MOST_CORRECTIONS = 8
#: Between equal chances, a seat prefers the lower total. Too small to show in nine decimals.
PREFERENCE = 1e-11 * np.arange(RESULTS, 0, -1)[:, None]
LOWER = np.tri(RESULTS, k=-1, dtype=bool)[:, :, None]
EACH = np.arange(RESULTS)

#: By seat in playing order, the chance of being picked after a restart.
Restart = tuple[float, ...]


class RoundRules(NamedTuple):
    turn: TurnRules
    lives: bool


class Table(NamedTuple):
    picked: Floats
    #: By spot and row, the chance of the seat to play that the round ends well for it.
    worth: Floats


class Situation(NamedTuple):
    """Where a position of a match is in the tables."""

    rules: RoundRules
    round_state: RoundState
    row: int
    holders: Seats
    #: The seat whose turn it is, and those after it.
    to_play: Seats


def situation(rules: ThreesRules, state: State) -> Situation:
    """For a round that decides a mark or a life, while one of its turns is being played."""
    played = tuple(seat for seat in state.order if state.totals[seat] is not None)
    to_play = state.order[len(played) :]
    deciding = highest if rules.scoring == "lives" else lowest
    holders = deciding(state.totals, played) if played else ()
    row = result_of(state.totals[holders[0]] or 0) if holders else 0
    round_state = _round_state(rules, state, holders, to_play)
    return Situation(_round_rules(rules), round_state, row, holders, to_play)


def build_tables(rules: ThreesRules, seat_count: int) -> None:
    """Build the tables for rounds and roll-offs of up to this many seats.

    When ties are shared, a round in which several seats are on the brink needs a few tables more.
    They depend on where those seats sit, so they are built when such a round comes.
    """
    round_rules = _round_rules(rules)
    for seats in range(2, seat_count + 1):
        table(round_rules, Replay(0, seats, seats) if rules.ties == "replay" else RollOff(0, seats))
        if rules.ties == "share":
            table(round_rules, sharing(0, 0, (False,) * seats, seats))


def _round_rules(rules: ThreesRules) -> RoundRules:
    return RoundRules(TurnRules.of(rules), rules.scoring == "lives")


def _round_state(rules: ThreesRules, state: State, holders: Seats, to_play: Seats) -> RoundState:
    if state.roll_off or rules.ties == "roll_off":
        return RollOff(len(holders), len(to_play))
    if rules.ties == "replay":
        return Replay(min(len(holders), 2), len(to_play), len(state.order))
    brink, too_many = (1, len(state.order)) if rules.scoring == "lives" else (rules.target - 1, 2)
    on_brink = [score == brink for score in state.scores]
    waiting = tuple(on_brink[seat] for seat in to_play)
    return sharing(len(holders), sum(on_brink[seat] for seat in holders), waiting, too_many)


def table(rules: RoundRules, round_state: RoundState) -> Table:
    return _table(rules, round_state, after_restart(rules, round_state.restart))


@lru_cache(maxsize=2048)
def after_restart(rules: RoundRules, start: RoundState | None) -> Restart:
    if start is None:
        return ()
    guess = np.full(start.to_play, 1 / start.to_play)
    # With ties replayed, best replies can go round in a circle, each within 0.0001 of the last.
    for _ in range(MOST_CORRECTIONS):
        *outright, again = _table(rules, start, tuple(guess.tolist())).picked[0]
        better = np.array(outright) / (1 - again)
        if np.abs(better - guess).max() < SETTLED:
            break
        guess = better
    return tuple(guess.tolist())


@lru_cache(maxsize=TABLES_KEPT)
def _table(rules: RoundRules, round_state: RoundState, restart: Restart) -> Table:
    ends = endings(rules, round_state, restart)
    # One table takes milliseconds, but needs dozens of others.
    pause()
    best = plan(rules.turn, worth_of(rules, round_state, restart, ends))
    return Table(np.einsum("tr,rtc->rc", best.results(), ends), best.worth)


def endings(rules: RoundRules, round_state: RoundState, restart: Restart) -> Floats:
    """By row, then by the result of the turn to be played, the table's columns after that turn."""
    taken = _following(rules, round_state, restart, Verdict.TAKES)
    if round_state.holders:
        takes = LOWER.transpose(1, 0, 2) if rules.lives else LOWER
        missed = _following(rules, round_state, restart, Verdict.MISSES)
        ends = np.where(takes, taken[None], missed[:, None])
        ends[EACH, EACH] = _following(rules, round_state, restart, Verdict.TIES)
    else:
        ends = taken[None]
    if not rules.lives:
        ends[:, MOON] = np.arange(ends.shape[2]) == round_state.holders
    return ends


def worth_of(rules: RoundRules, round_state: RoundState, restart: Restart, ends: Floats) -> Floats:
    """By result and row, what the seat to play plays for."""
    picked = ends[:, :, round_state.holders].T
    if restart:
        picked = picked + ends[:, :, -1].T * restart[-round_state.to_play]
    return (1 - picked if rules.lives else picked) + PREFERENCE


def _following(rules: RoundRules, before: RoundState, restart: Restart, verdict: Verdict) -> Floats:
    """The table of the round state after `verdict`, in the columns of the one before."""
    after = before.after(verdict)
    picked = _picked(rules, after, restart if after.restart == before.restart else None)
    columns = np.zeros((RESULTS, before.holders + before.to_play + 1))
    columns[:, before.holders + 1 :] = picked[:, after.holders :]
    if verdict is not Verdict.TAKES:
        columns[:, : before.holders] = picked[:, EACH[: before.holders].clip(max=after.holders - 1)]
    if verdict is not Verdict.MISSES:
        columns[:, before.holders] = picked[:, after.holders - 1]
    return columns


def _picked(rules: RoundRules, round_state: RoundState, restart: Restart | None) -> Floats:
    """With no `restart` given, the round's own is worked out and shared among its seats."""
    if not round_state.to_play and (round_state.holders == 1 or isinstance(round_state, Share)):
        return np.array([[1.0] * round_state.holders + [0.0]])
    if restart is None:
        own = after_restart(rules, round_state.restart)
        picked = _picked(rules, round_state, own)
        return np.asarray(picked + picked[:, -1:] * np.array([*own, -1.0]))
    if not round_state.to_play:
        return np.array([[0.0] * round_state.holders + [1.0]])
    return _table(rules, round_state, restart).picked
