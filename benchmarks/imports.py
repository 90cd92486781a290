"""Importing ten thousand matches from a sheet, against a thousand."""

import statistics
from collections.abc import Iterator
from random import Random

from benchmarks.figures import Figure, ms
from benchmarks.leagues import add_leagues, import_results
from benchmarks.size import sized
from benchmarks.stage import serving

#: The first shows what the command costs by itself.
SIZES = sized((2, 1000, 10_000), (2, 100, 300))
TURNS = sized(2, 1)
CLUB = [f"Member {number}" for number in range(60)]


def measure() -> Iterator[Figure]:
    rng, times = Random(0), {size: list[float]() for size in SIZES}
    leagues = {f"import-{turn}-{size}": size for turn in range(TURNS) for size in SIZES}
    with serving(TREY_WORKERS=1) as server:
        add_leagues(server, list(leagues))
        for slug, size in leagues.items():
            tables = [rng.sample(CLUB, rng.randint(2, 4)) for _ in range(size)]
            times[size].append(import_results(server, slug, tables))
    start, small, large = map(statistics.mean, times.values())
    source = f"{ms(large)} against {ms(small)}, of which starting the command takes {ms(start)}"
    yield Figure("`trey results`, 10,000 matches against 1,000", large / small, source, at_most=11)
