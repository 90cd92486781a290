"""Everyone's chances in a round when each seat plays for its own: backward from the last seat.

A table has a row for each deciding total so far. Its columns are the chance of being picked for
each holder and each seat yet to play, and last the chance of the standing's restart. What a
restart is worth to a seat depends on the tables in turn, so it is guessed, and then corrected
until it no longer changes.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.strategy.round_states import Share, Standing, Verdict
from games.strategy.spots import MOON, RESULTS, TurnRules
from games.strategy.throws import Floats
from games.strategy.turn import plan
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


def table(rules: RoundRules, standing: Standing) -> Table:
    return _table(rules, standing, after_restart(rules, standing.restart))


@lru_cache(maxsize=2048)
def after_restart(rules: RoundRules, start: Standing | None) -> Restart:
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
def _table(rules: RoundRules, standing: Standing, restart: Restart) -> Table:
    ends = endings(rules, standing, restart)
    # One table takes milliseconds, but needs dozens of others.
    pause()
    best = plan(rules.turn, worth_of(rules, standing, restart, ends))
    return Table(np.einsum("tr,rtc->rc", best.results(), ends), best.worth)


def endings(rules: RoundRules, standing: Standing, restart: Restart) -> Floats:
    """By row, then by the result of the turn to be played, the table's columns after that turn."""
    taken = _following(rules, standing, restart, Verdict.TAKES)
    if standing.holders:
        takes = LOWER.transpose(1, 0, 2) if rules.lives else LOWER
        missed = _following(rules, standing, restart, Verdict.MISSES)
        ends = np.where(takes, taken[None], missed[:, None])
        ends[EACH, EACH] = _following(rules, standing, restart, Verdict.TIES)
    else:
        ends = taken[None]
    if not rules.lives:
        ends[:, MOON] = np.arange(ends.shape[2]) == standing.holders
    return ends


def worth_of(rules: RoundRules, standing: Standing, restart: Restart, ends: Floats) -> Floats:
    """By result and row, what the seat to play plays for."""
    picked = ends[:, :, standing.holders].T
    if restart:
        picked = picked + ends[:, :, -1].T * restart[-standing.to_play]
    return (1 - picked if rules.lives else picked) + PREFERENCE


def _following(rules: RoundRules, before: Standing, restart: Restart, verdict: Verdict) -> Floats:
    """The table of the standing after `verdict`, in the columns of the one before."""
    after = before.after(verdict)
    picked = _picked(rules, after, restart if after.restart == before.restart else None)
    columns = np.zeros((RESULTS, before.holders + before.to_play + 1))
    columns[:, before.holders + 1 :] = picked[:, after.holders :]
    if verdict is not Verdict.TAKES:
        columns[:, : before.holders] = picked[:, EACH[: before.holders].clip(max=after.holders - 1)]
    if verdict is not Verdict.MISSES:
        columns[:, before.holders] = picked[:, after.holders - 1]
    return columns


def _picked(rules: RoundRules, standing: Standing, restart: Restart | None) -> Floats:
    """With no `restart` given, the standing has its own, which is shared out among its seats."""
    if not standing.to_play and (standing.holders == 1 or isinstance(standing, Share)):
        return np.array([[1.0] * standing.holders + [0.0]])
    if restart is None:
        own = after_restart(rules, standing.restart)
        picked = _picked(rules, standing, own)
        return np.asarray(picked + picked[:, -1:] * np.array([*own, -1.0]))
    if not standing.to_play:
        return np.array([[0.0] * standing.holders + [1.0]])
    return _table(rules, standing, restart).picked
