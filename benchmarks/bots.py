"""Seeded play by the real rules: the bots against each other, and against the solver's chances."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import sqrt
from random import Random

from benchmarks.figures import Figure
from benchmarks.size import sized
from games.strategy.bots import LEVELS
from tests.games.strategy.table import Table, play_a_round

MATCHES = ROUNDS = sized(20_000, 50)


def measure() -> Iterator[Figure]:
    for weaker, stronger in combinations(LEVELS, 2):
        yield _duel(stronger, weaker)
    for seats in (3, 8):
        yield _agreement("moons", Table(seats, five_sixes="any"))
        yield _agreement("lives", Table(seats, scoring="lives"))


def _duel(level: str, other: str) -> Figure:
    table, rng, wins = Table(), Random(level + other), 0
    for number in range(MATCHES):
        levels, state = [other, level] if number % 2 else [level, other], table.state
        while state.phase != "over":
            ended, state = play_a_round(table.rules, state, levels, rng)
        wins += levels[ended.winners[0]] == level
    source = f"{MATCHES:,} matches, each opening half; standard error {50 / sqrt(MATCHES):.2f}"
    return Figure(
        f"Matches that {level} wins against {other}", 100 * wins / MATCHES, source, unit="%"
    )


def _agreement(rules: str, table: Table) -> Figure:
    seats, rng, picked = table.state.seat_count, Random(rules), Counter[int]()
    for _ in range(ROUNDS):
        ended, _ = play_a_round(table.rules, table.state, ["perfect"] * seats, rng)
        picked.update(ended.winners or ended.losers)
    chances = [1 - chance if rules == "lives" else chance for chance in table.outlook()]
    gaps = [
        abs(picked[seat] / ROUNDS - chance) / sqrt(chance * (1 - chance) / ROUNDS)
        for seat, chance in enumerate(chances)
    ]
    return Figure(
        f"Widest gap between play and the solver's chances, {seats} seats with {rules}",
        max(gaps),
        f"{ROUNDS:,} rounds of perfect bots",
        at_most=3,
        unit="standard errors",
    )
