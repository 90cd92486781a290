"""The memory of the whole service, and the time to start."""

import asyncio
import time
from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.load import play, sit_down
from benchmarks.processes import memory, processes_of, workers
from benchmarks.size import sized
from benchmarks.stage import Server, serving

SECONDS = sized(60, 1)


def measure() -> Iterator[Figure]:
    with serving() as server:
        asyncio.run(_load(server))
        yield from _memory(server)
        server.stop()
        again = _time_to_start(server)
        server.settings["TREY_DATA_DIR"] = server.folder / "new"
        first = _time_to_start(server)
    source = f"{first:.1f} s if the database is still to be made"
    yield Figure("From `trey serve` to ready", again, source, unit="s")


async def _load(server: Server) -> None:
    await play(await sit_down(server.port), SECONDS)


def _memory(server: Server) -> Iterator[Figure]:
    processes = processes_of(server)
    assert processes["jobs"], "The job process is part of the service."
    shares = {job: sum(memory(pid, "Pss") for pid in pids) for job, pids in processes.items()}
    database_share = shares.pop("PostgreSQL")
    parts = ", ".join(f"{job} {share:.0f}" for job, share in shares.items())
    source = f"{parts}; PostgreSQL has {database_share:.0f} more"
    yield Figure("Memory of the whole service", sum(shares.values()), source, unit="MB")
    largest = max(map(memory, workers(server)))
    yield Figure("Memory of the largest web worker", largest, "resident", at_most=120, unit="MB")


def _time_to_start(server: Server) -> float:
    started = time.perf_counter()
    assert server.start().get("/healthz").ok
    seconds = time.perf_counter() - started
    server.stop()
    return seconds
