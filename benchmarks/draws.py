"""How often a mixer's draws repeat a meeting. These figures do not depend on the machine."""

import statistics
from collections.abc import Iterator
from random import Random

from benchmarks.draws_by_round import repeats, round_by_round
from benchmarks.figures import Figure
from benchmarks.size import sized
from games.tournaments.pairings import draw
from games.tournaments.pairings.brief import Brief, Seating

#: By entrants, table size and rounds: the most repeats allowed.
TARGETS = {
    **dict.fromkeys([(16, 4, 5), (20, 4, 5), (25, 5, 6), (32, 4, 7), (40, 4, 8), (40, 5, 6)], 0),
    (15, 3, 7): 3,
    (24, 4, 6): 3,
    (32, 4, 9): 9,
    (40, 4, 10): 3,
}
SEEDS, OTHER_SIZES, LARGEST_ROUND_ROBIN = sized((21, 20, 50), (3, 3, 8))


def whole_mixer(people: int, table_size: int, rounds: int, seed: int) -> list[Seating]:
    """Drawn as a night is: each round from those before, and from the last draw's plan."""
    rng, entrants, played = Random(seed), tuple(range(people)), list[Seating]()
    plan: tuple[Seating, ...] = ()
    for left in range(rounds, 0, -1):
        brief = Brief("mixer", entrants, table_size, tuple(played), rounds_left=left, plan=plan)
        drawn = draw(brief, rng.getrandbits(63))
        played, plan = [*played, drawn.seating], drawn.plan
    return played


def measure() -> Iterator[Figure]:
    for (people, size, rounds), most in TARGETS.items():
        found = [_repeats(people, size, rounds, seed) for seed in range(SEEDS)]
        name = f"Repeats for {people} entrants at tables of {size} over {rounds} rounds"
        source = f"the worst of {SEEDS} seeds; the median is {statistics.median(found):g}"
        yield Figure(name, max(found), source, at_most=most)
    fields = range(2, LARGEST_ROUND_ROBIN + 1)
    repeated = sum(_repeats(people, 2, people - 1 + people % 2, people) for people in fields)
    yield Figure("Repeats in round robins", repeated, f"of 2 to {fields[-1]} entrants", at_most=0)
    yield _against_round_by_round()


def _against_round_by_round() -> Figure:
    rng, pairs = Random(0), []
    for seed in range(OTHER_SIZES):
        sizes = rng.randint(9, 60), rng.randint(3, 8), rng.randint(3, 10)
        pairs.append((_repeats(*sizes, seed), repeats(round_by_round(*sizes, seed))))
    planned, by_round = map(sum, zip(*pairs, strict=True))
    fewer = sum(ours < theirs for ours, theirs in pairs)
    return Figure(
        "Sizes, of twenty chosen by seed, with more repeats than drawing round by round",
        sum(ours > theirs for ours, theirs in pairs),
        f"fewer in {fewer}; {planned:,} repeats in all against {by_round:,}",
        at_most=0,
    )


def _repeats(people: int, table_size: int, rounds: int, seed: int) -> int:
    return repeats(each.tables for each in whole_mixer(people, table_size, rounds, seed))
