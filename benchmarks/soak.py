"""Whether memory stays flat over ten minutes of full load."""

import asyncio
from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.load import Run, play, sit_down
from benchmarks.processes import memory, processes_of
from benchmarks.size import sized
from benchmarks.stage import Server, serving

MINUTES, MINUTE = sized((10, 60), (2, 2))


def measure() -> Iterator[Figure]:
    with serving() as server:
        run, readings = asyncio.run(_soak(server))
    for job, name in (("web", "largest web worker"), ("jobs", "job process")):
        first, last = readings[0][job], readings[-1][job]
        source = f"{last:.0f} MB against {first:.0f} MB, over {len(run.times):,} moves"
        yield Figure(f"Memory of the {name} after ten minutes, against one", last / first, source)


async def _soak(server: Server) -> tuple[Run, list[dict[str, float]]]:
    tables, run, readings = await sit_down(server.port), Run(), []
    for _ in range(MINUTES):
        await play(tables, MINUTE, run)
        readings.append({job: max(map(memory, pids)) for job, pids in processes_of(server).items()})
    return run, readings
