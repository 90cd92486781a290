"""A league's statistics and turns: ten times the matches, an unchanged league, and bystanders."""

import asyncio
import statistics
import time
from collections.abc import Iterator
from functools import partial

from benchmarks.bystanders import Stretch, during, stay_idle
from benchmarks.copying import forget_standings
from benchmarks.figures import Figure, ms, p99, slowdown
from benchmarks.leagues import Demo, grow_the_demo
from benchmarks.processes import memory, workers
from benchmarks.size import sized
from benchmarks.stage import Server, database, serving

SMALL, LARGE = sized((500, 5000), (60, 120))
SIZES = "5,000 matches against 500"
COLD_READS, WARM_READS = sized((3, 40), (1, 5))
LAST_STORED = "SELECT max(stored_at) FROM games_standingscache"


def measure() -> Iterator[Figure]:
    with serving() as small, serving() as large:
        grow_the_demo(small, SMALL)
        demo = grow_the_demo(large, LARGE)
        before, after = _in_turns(small, large, "turns.jsonl", 2)
        yield slowdown(f"A league's turns, {SIZES}", before, after, most=11)
        was, now = (max(memory(pid, "VmHWM") for pid in workers(each)) for each in (small, large))
        source = f"{now:.0f} MB against {was:.0f} MB"
        yield Figure(f"A worker's peak memory for turns, {SIZES}", now / was, source, at_most=1.1)

        before, cold = _in_turns(small, large, "stats", COLD_READS)
        yield slowdown(f"Statistics from nothing, {SIZES}", before, cold, most=11)
        yield from _unchanged(large, cold)
        name = "Statistics after a new result, against from nothing"
        yield slowdown(name, cold, asyncio.run(_after_results(demo)), most=0.25)
        yield from asyncio.run(_bystanders(large))


def _in_turns(
    small: Server, large: Server, part: str, count: int
) -> tuple[list[float], list[float]]:
    times: tuple[list[float], list[float]] = [], []
    for server, taken in [*zip((small, large), times, strict=True)] * count:
        forget_standings(server)
        taken.append(_fetch(server, part))
    return times


def _unchanged(server: Server, cold: list[float]) -> Iterator[Figure]:
    """Each read is on a new connection, so they reach every worker."""
    with database(server) as connection:
        stored, warm = [connection.execute(LAST_STORED).fetchone()], []
        for _ in range(WARM_READS):
            warm.append(_fetch(server, "stats"))
            stored.append(connection.execute(LAST_STORED).fetchone())
    name = "Times that an unchanged league's statistics were worked out again"
    yield Figure(name, len(set(stored)) - 1, f"in {WARM_READS} reads", at_most=0)
    yield slowdown("An unchanged league's statistics, against from nothing", cold, warm, most=0.05)


async def _after_results(demo: Demo) -> list[float]:
    scorekeeper, times = await demo.scorekeeper(), []
    for _ in range(5):
        await scorekeeper.enter_a_result()
        times.append(_fetch(demo.server, "stats"))
    return times


async def _bystanders(server: Server) -> list[Figure]:
    quiet, busy = (
        await during(server, stay_idle),
        await during(server, partial(_heavy_reads, server)),
    )
    slow, usual = p99(busy.moves), statistics.median(quiet.moves)
    name = "99th percentile of a move, against its median when idle, while statistics and turns of"
    source = f"{ms(slow)} against {ms(usual)}, in {len(busy.moves):,} moves"
    late = busy.clocks_late
    return [
        Figure(f"{name} 5,000 matches are read", slow / usual, source, at_most=20),
        Figure("Answers of 503 meanwhile", busy.unavailable, "to anyone", at_most=0),
        Figure("The latest clock meanwhile", max(late), f"of {len(late)}", None, 1, "s"),
    ]


async def _heavy_reads(server: Server, stretch: Stretch) -> None:
    """Three readers of statistics that nobody has worked out, and then one of the turns."""
    await asyncio.to_thread(forget_standings, server)
    await asyncio.gather(*(asyncio.to_thread(_fetch, server, "stats") for _ in range(3)))
    await asyncio.to_thread(_fetch, server, "turns.csv")


def _fetch(server: Server, part: str) -> float:
    started = time.perf_counter()
    response = server.get(f"/api/v1/leagues/demo/{part}", stream=True)
    assert response.ok, response.text
    assert sum(map(len, response.iter_content(1 << 16))) > 1000
    return time.perf_counter() - started
