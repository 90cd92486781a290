"""From the state of a match to its place in the solver's tables."""

from typing import NamedTuple

from games.rules.threes.options import ThreesRules
from games.rules.threes.state import State, highest, lowest
from games.rules.value import Seats
from games.strategy.round_states import Replay, RollOff, Standing, sharing
from games.strategy.spots import TurnRules, result_of
from games.strategy.tables import RoundRules, table


class Situation(NamedTuple):
    rules: RoundRules
    standing: Standing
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
    standing = _standing(rules, state, holders, to_play)
    return Situation(_round_rules(rules), standing, row, holders, to_play)


def build_tables(rules: ThreesRules, seat_count: int) -> None:
    """For rounds and roll-offs of up to this many seats.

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


def _standing(rules: ThreesRules, state: State, holders: Seats, to_play: Seats) -> Standing:
    if state.roll_off or rules.ties == "roll_off":
        return RollOff(len(holders), len(to_play))
    if rules.ties == "replay":
        return Replay(min(len(holders), 2), len(to_play), len(state.order))
    brink, too_many = (1, len(state.order)) if rules.scoring == "lives" else (rules.target - 1, 2)
    on_brink = [score == brink for score in state.scores]
    waiting = tuple(on_brink[seat] for seat in to_play)
    return sharing(len(holders), sum(on_brink[seat] for seat in holders), waiting, too_many)
