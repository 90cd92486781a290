"""What Trey's draws are measured against: one round at a time, each as good as it can be made.

It shares no code with `games.tournaments.pairings`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

Round = Sequence[Sequence[int]]
RESTARTS = 5


def repeats(rounds: Iterable[Round]) -> int:
    """For each pair, its meetings beyond the first."""
    met = Counter(pair for each in rounds for t in each for pair in combinations(sorted(t), 2))
    return met.total() - len(met)


def round_by_round(people: int, table_size: int, rounds: int, seed: int) -> list[Round]:
    rng, met = Random(seed), [[0] * people for _ in range(people)]
    drawn: list[Round] = []
    for _ in range(rounds):
        tries = (_descend(people, table_size, met, rng) for _ in range(RESTARTS))
        drawn.append(
            min(tries, key=lambda tables: sum(_cost(met, p, t) for t in tables for p in t))
        )
        for table in drawn[-1]:
            for one, other in combinations(table, 2):
                met[one][other] = met[other][one] = 1
    return drawn


def _cost(met: list[list[int]], person: int, table: Sequence[int]) -> int:
    return sum(met[person][other] for other in table)


def _descend(people: int, table_size: int, met: list[list[int]], rng: Random) -> list[list[int]]:
    """From a shuffle, swap any two who would have fewer repeats, until no two would."""
    order, count = rng.sample(range(people), people), -(-people // table_size)
    tables, improved = [order[start::count] for start in range(count)], True
    while improved:
        improved = False
        for here, there in combinations(tables, 2):
            for i, j in ((i, j) for i in range(len(here)) for j in range(len(there))):
                one, other = here[i], there[j]
                after = _cost(met, one, there) + _cost(met, other, here) - 2 * met[one][other]
                if after < _cost(met, one, here) + _cost(met, other, there):
                    here[i], there[j], improved = other, one, True
    return tables
