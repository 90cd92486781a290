"""The memory of the whole service, the bytes that a match takes, and the time to start."""

import asyncio
import time
from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.load import play, sit_down
from benchmarks.processes import memory, processes_of, workers
from benchmarks.size import sized
from benchmarks.stage import Server, database, reviews_are_done, serving, warm_up

#: Tables grow in steps, so a few matches give no true figure for the bytes of one.
SECONDS = sized(60, 1)
#: As they stand after the load: with their indexes and dead rows, and no VACUUM FULL.
BYTES = """
    SELECT sum(pg_total_relation_size(relid))::float
    FROM pg_stat_user_tables WHERE relname LIKE 'games\\_%'
"""
#: One that is under way counts as the part of a match that it is.
MATCHES = """
    SELECT sum(version) / avg(version) FILTER (WHERE status = 'finished')::float FROM games_match
"""


def measure() -> Iterator[Figure]:
    with serving() as server:
        size, matches = asyncio.run(_stored_under_load(server))
        yield from _memory(server)
        server.stop()
        again = _time_to_start(server)
        server.settings["TREY_DATA_DIR"] = server.folder / "new"
        first = _time_to_start(server)
    source = f"every table of matches with its indexes, over {matches:,.0f} matches"
    each = size / matches / 1000
    yield Figure("Stored for a finished two-seat match", each, source, at_most=25, unit="KB")
    source = f"{first:.1f} s if the database is still to be made"
    yield Figure("From `trey serve` to ready", again, source, unit="s")


async def _stored_under_load(server: Server) -> tuple[float, float]:
    """Bytes and matches. What the tables take while all but empty is left out."""
    tables = await sit_down(server.port)
    await warm_up(server, tables)
    bytes_before, matches_before = _stored(server)
    await play(tables, SECONDS)
    await reviews_are_done(server)
    size, matches = _stored(server)
    return size - bytes_before, matches - matches_before


def _stored(server: Server) -> tuple[float, float]:
    with database(server) as connection:
        [(size, matches)] = connection.execute(f"SELECT ({BYTES}), ({MATCHES})")
    return size, matches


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
