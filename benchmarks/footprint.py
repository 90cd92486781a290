"""Memory over ten minutes of load, the bytes that a match takes, and the time to start."""

import asyncio
import subprocess
import time
from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.load import Run, play, sit_down
from benchmarks.processes import memory, workers
from benchmarks.stage import Server, database, serving
from tests.support.server import ROOT

MINUTES = 10
#: As they stand after the load: with their indexes and dead rows, and no VACUUM FULL.
BYTES = """
    SELECT sum(pg_total_relation_size(relid)) / (SELECT count(*) FROM games_match)::float,
        (SELECT count(*) FROM games_match)
    FROM pg_stat_user_tables WHERE relname LIKE 'games\\_%'
"""


def measure() -> Iterator[Figure]:
    with serving() as server:
        run, by_minute = asyncio.run(_soak(server))
        master = memory(server.process.pid)
        with database(server) as connection:
            [(size, matches)] = connection.execute(BYTES)
        server.stop()
        again = _time_make_run(server)
        server.settings["TREY_DATA_DIR"] = server.folder / "new"
        first = _time_make_run(server)
    yield Figure(
        "Memory of the larger worker",
        by_minute[-1],
        f"{by_minute[0]:.1f} MB after 1 minute and {by_minute[-1]:.1f} MB after {MINUTES}, over "
        f"{len(run.times):,} moves; the master has {master:.0f} MB",
        at_most=120,
        unit="MB",
    )
    source = f"every table of matches with its indexes, over {matches:,} matches"
    yield Figure("Stored for a finished two-seat match", size / 1000, source, at_most=25, unit="KB")
    source = f"with `.venv` built; {first:.1f} s if the database is still to be made"
    yield Figure("From `make run` to ready", again, source, unit="s")


async def _soak(server: Server) -> tuple[Run, list[float]]:
    tables, run, by_minute = await sit_down(server.port), Run(), []
    for _ in range(MINUTES):
        await play(tables, 60, run)
        by_minute.append(max(map(memory, workers(server))))
    return run, by_minute


def _time_make_run(server: Server) -> float:
    subprocess.run(["make", "-sC", ROOT, ".venv/.run"], check=True)
    # The server's own argument, "serve", ends up as the shell's $0.
    server.command = ("sh", "-c", f"exec make -sC '{ROOT}' run")
    started = time.perf_counter()
    assert server.start().get("/healthz").ok
    seconds = time.perf_counter() - started
    server.stop()
    return seconds
