"""Ten minutes of full load: whether memory stays flat, and the bytes that a match takes."""

import asyncio
from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.load import Run, play, sit_down
from benchmarks.processes import memory, processes_of
from benchmarks.size import sized
from benchmarks.stage import Server, database, reviews_are_done, serving

MINUTES, MINUTE = sized((10, 60), (2, 2))
#: As they stand after the load: with their indexes and dead rows, and no VACUUM FULL.
#: Autovacuum takes minutes to free the space that moves leave in the table of matches.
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
        run, readings = asyncio.run(_soak(server))
        with database(server) as connection:
            [(size, matches)] = connection.execute(f"SELECT ({BYTES}), ({MATCHES})")
    source = f"every table of matches with its indexes, over {matches:,.0f} matches"
    each = size / matches / 1000
    yield Figure("Stored for a finished two-seat match", each, source, at_most=25, unit="KB")
    for job, name in (("web", "largest web worker"), ("jobs", "job process")):
        first, last = readings[0][job], readings[-1][job]
        source = f"{last:.0f} MB against {first:.0f} MB, over {len(run.times):,} moves"
        yield Figure(f"Memory of the {name} after ten minutes, against one", last / first, source)


async def _soak(server: Server) -> tuple[Run, list[dict[str, float]]]:
    tables, run, readings = await sit_down(server.port), Run(), []
    for _ in range(MINUTES):
        await play(tables, MINUTE, run)
        readings.append({job: max(map(memory, pids)) for job, pids in processes_of(server).items()})
    await reviews_are_done(server)
    return run, readings
