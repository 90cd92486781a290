"""Moves a second: against PostgreSQL alone, and with idempotency keys."""

import asyncio
import statistics
from collections.abc import Iterator

from benchmarks.figures import Figure, ms, p99
from benchmarks.load import Run, play, sit_down
from benchmarks.pgbench import bare_moves_a_second
from benchmarks.size import sized
from benchmarks.stage import Server, database, reviews_are_done, serving, warm_up

#: The kinds take turns, so that a change in the machine's pace falls on all of them.
TURNS, SECONDS = sized((4, 2), (1, 1))
#: The tail is taken from one unbroken stretch, before pgbench has left work for the database.
TAIL_SECONDS = sized(10, 1)
ANSWER_BYTES = """
    SELECT pg_total_relation_size('players_storedanswer') / count(*)::float, count(*)
    FROM players_storedanswer
"""


def measure() -> Iterator[Figure]:
    with serving() as server:
        times = asyncio.run(_unbroken(server)).times
        plain, keyed, bare = asyncio.run(_in_turns(server))
        with database(server) as connection:
            [(size, answers)] = connection.execute(ANSWER_BYTES)
    for measure, rate, against, least in (
        ("Moves a second, against pgbench on the same statements", plain.rate, bare, 0.3),
        ("Moves a second with an idempotency key, against without", keyed.rate, plain.rate, 0.85),
    ):
        yield Figure(measure, rate / against, f"{rate:,.0f} against {against:,.0f}", at_least=least)
    slow, median = p99(times), statistics.median(times)
    source = f"{ms(slow)} against {ms(median)}"
    yield Figure("99th percentile of a move, against the median", slow / median, source, at_most=3)
    yield Figure("Stored for an idempotency key", size / 1000, f"over {answers:,} moves", unit="KB")


async def _unbroken(server: Server) -> Run:
    tables = await sit_down(server.port)
    await warm_up(server, tables)
    return await play(tables, TAIL_SECONDS)


async def _in_turns(server: Server) -> tuple[Run, Run, float]:
    tables = await sit_down(server.port)
    plain, keyed, bare = Run(), Run(), []
    for _ in range(TURNS):
        # Not counted, or the first kind alone would pay for cleaning up after pgbench.
        await play(tables, 1)
        await play(tables, SECONDS, plain)
        await play(tables, SECONDS, keyed, keyed=True)
        await reviews_are_done(server)
        bare.append(bare_moves_a_second(server, SECONDS))
    return plain, keyed, statistics.mean(bare)
