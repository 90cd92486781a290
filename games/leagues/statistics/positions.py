"""How each position at the table fares, beside what the solver expects of it."""

from typing import Literal

from msgspec import Struct

from games.rules.threes.options import ThreesRules
from games.stats.threes.logged_matches import PlayedRound
from games.strategy.figures import tidy
from games.strategy.outlook import opening_outlook

Scoring = Literal["tally", "lives", "total"]
#: The scoring, the seats in the round, and the position among them.
Position = tuple[Scoring, int, int]


class PositionResults(Struct, frozen=True):
    """One `position` in rounds of so many `seats`, where 0 opens. A round in which a seat left, or
    that was tied and played again, is left out.

    `won` counts the marks, the rounds with no life lost, or those with the lowest total, by
    `scoring`. `expected_win_rate` is what perfect players would get in the same rounds. Where
    totals are added up they play for `expected_mean_total` instead. `mean_total` is over the
    `turns` of the rounds proper.
    """

    scoring: Scoring
    seats: int
    position: int
    rounds: int
    won: int
    win_rate: float
    expected_win_rate: float | None
    turns: int
    mean_total: float | None
    expected_mean_total: float | None


class PositionSums(Struct, array_like=True, gc=False):
    rounds: int = 0
    won: int = 0
    turns: int = 0
    sum_of_totals: int = 0
    #: The sum of those with which the rounds began.
    outlook: float = 0


class Positions(Struct):
    sums: dict[Position, PositionSums] = {}

    def add(self, rules: ThreesRules, played: PlayedRound) -> None:
        if played.had_a_leaver or not (played.winners or played.losers):
            return
        totals = {turn.seat: turn.total for turn in played.turns if not turn.roll_off}
        scoring, seats = rules.scoring, len(played.order)
        scores = played.scores and tuple(played.scores[seat] for seat in played.order)
        outlook = opening_outlook(rules, seats, scores)
        for position, seat in enumerate(played.order):
            key = scoring, seats, position
            sums = self.sums.get(key) or self.sums.setdefault(key, PositionSums())
            sums.rounds += 1
            sums.won += seat not in played.losers if scoring == "lives" else seat in played.winners
            sums.turns += seat in totals
            sums.sum_of_totals += totals.get(seat, 0)
            sums.outlook += outlook[position]

    def results(self) -> list[PositionResults]:
        return [_results(position, self.sums[position]) for position in sorted(self.sums)]


def _results(position: Position, sums: PositionSums) -> PositionResults:
    in_points = position[0] == "total"
    expected = tidy(abs(sums.outlook) / sums.rounds, 6)
    return PositionResults(
        *position,
        rounds=sums.rounds,
        won=sums.won,
        win_rate=tidy(sums.won / sums.rounds, 6),
        expected_win_rate=None if in_points else expected,
        turns=sums.turns,
        mean_total=tidy(sums.sum_of_totals / sums.turns, 6) if sums.turns else None,
        expected_mean_total=expected if in_points else None,
    )
