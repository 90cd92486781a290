"""Standings and export of a league of 10,000 matches, against one of 1,000."""

import asyncio
import statistics
import time
from collections.abc import Iterator

from benchmarks.client import Client
from benchmarks.copying import forget_standings
from benchmarks.figures import Figure, ms, slowdown
from benchmarks.leagues import STANDINGS, Demo, grow_the_demo
from benchmarks.processes import CpuMeter, memory, processes_of, workers
from benchmarks.size import sized
from benchmarks.stage import Server, serving

SMALL, LARGE = sized((1000, 10_000), (50, 100))
RESULTS, VIEWERS = sized(20, 3), 30


def measure() -> Iterator[Figure]:
    with serving() as small, serving() as large:
        demos = grow_the_demo(small, SMALL), grow_the_demo(large, LARGE)
        yield asyncio.run(_viewers(demos[0]))
        before, after = asyncio.run(_after_a_result(demos))
        name = "The first standings after a new result, 10,000 matches against 1,000"
        yield slowdown(name, before, after, most=2)
        for name, part, repeats in (
            ("Standings from nothing", "standings", 3),
            ("A league's export", "export", 1),
        ):
            times = [(_fetch(small, part), _fetch(large, part)) for _ in range(repeats)]
            before, after = zip(*times, strict=True)
            yield slowdown(f"{name}, 10,000 matches against 1,000", before, after, most=11)
        was, now = (max(memory(pid, "VmHWM") for pid in workers(each)) for each in (small, large))
    source = f"{now:.0f} MB against {was:.0f} MB"
    yield Figure(
        "A worker's peak memory, 10,000 matches against 1,000", now / was, source, None, 1.1
    )


async def _viewers(demo: Demo) -> Figure:
    """The CPU of the whole service, from a result's answer until the last viewer has the table."""
    scorekeeper = await demo.scorekeeper()
    viewers = [await Client.to(demo.server.port) for _ in range(VIEWERS)]
    costs: dict[int, list[float]] = {1: [], VIEWERS: []}
    for count in (VIEWERS, 1) * (RESULTS + 1):
        processes = processes_of(demo.server)
        await scorekeeper.enter_a_result()
        meter = CpuMeter(processes)
        await asyncio.gather(*(viewer.request("GET", STANDINGS) for viewer in viewers[:count]))
        costs[count].append(sum(meter.read(processes).values()))
    # The first of each warms the workers.
    one, thirty = (statistics.median(each[1:]) for each in costs.values())
    source = f"{ms(thirty)} against {ms(one)}, in a league of 1,000 matches"
    return Figure(
        "CPU for thirty viewers after a result, against one", thirty / one, source, None, 3
    )


async def _after_a_result(demos: tuple[Demo, Demo]) -> tuple[list[float], list[float]]:
    scorekeepers = [await demo.scorekeeper() for demo in demos]
    times: tuple[list[float], list[float]] = [], []
    for _ in range(RESULTS):
        for scorekeeper, taken in zip(scorekeepers, times, strict=True):
            was = _matches_in(await scorekeeper.client.get(STANDINGS))
            await scorekeeper.enter_a_result()
            assert _matches_in(await scorekeeper.client.get(STANDINGS)) == was + 2, "It is stale."
            taken.append(scorekeeper.client.took)
    return times


def _matches_in(standings: dict[str, list[dict[str, int]]]) -> int:
    return sum(row["matches"] for row in standings["results"])


def _fetch(server: Server, part: str) -> float:
    if part == "standings":
        forget_standings(server)
    started = time.perf_counter()
    response = server.get(f"/api/v1/leagues/demo/{part}", stream=True)
    assert response.ok
    assert sum(map(len, response.iter_content(1 << 16)))
    return time.perf_counter() - started
