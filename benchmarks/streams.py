"""What idle streams cost, and how soon a move reaches a stream that is watching."""

import asyncio
import re
import resource
import time
from collections.abc import Iterator

from benchmarks.client import Client
from benchmarks.figures import Figure, ms, p99
from benchmarks.load import Run, Table, new_match, play, sit_down
from benchmarks.processes import memory, workers
from benchmarks.size import sized
from benchmarks.stage import Server, database, serving

IDLE_STREAMS, IDLE_MATCHES = sized((2000, 500), (40, 10))
TURNS, SECONDS = sized((3, 3), (1, 1))
CONNECTIONS = "SELECT count(*) FROM pg_stat_activity WHERE application_name LIKE 'trey%'"


def measure() -> Iterator[Figure]:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4000 + 2 * IDLE_STREAMS), hard))
    with serving() as server:
        yield from asyncio.run(_idle(server))
        yield asyncio.run(_delivery(server))


async def _idle(server: Server) -> list[Figure]:
    tables = await sit_down(server.port)
    ids = [(await new_match(tables[0].client))["id"] for _ in range(IDLE_MATCHES)]
    await play(tables, SECONDS)
    alone, crowded, growth, connections = Run(), Run(), [], []
    for _ in range(TURNS):
        await play(tables, SECONDS, alone)
        memory_before, connections_before = _memory(server), _connections(server)
        streams = [await _watch(server, ids[n % IDLE_MATCHES]) for n in range(IDLE_STREAMS)]
        await play(tables, SECONDS, crowded)
        growth.append(_memory(server) - memory_before)
        connections.append((connections_before, _connections(server)))
        assert not any(stream.reader.at_eof() for stream in streams)
        for stream in streams:
            stream.close()
        await asyncio.sleep(2)
    before, during = max(connections, key=lambda counts: counts[1] - counts[0])
    rates = f"{crowded.rate:,.0f} against {alone.rate:,.0f}"
    return [
        Figure("Moves a second with 2,000 idle streams", crowded.rate / alone.rate, rates, 0.9),
        Figure(
            "Memory of an idle stream",
            max(growth) * 1000 / IDLE_STREAMS,
            f"the workers grew by {max(growth):.0f} MB",
            at_most=100,
            unit="KB",
        ),
        Figure(
            "Database connections added by 2,000 streams",
            during - before,
            f"{during} against {before}",
            at_most=0,
        ),
    ]


async def _delivery(server: Server) -> Figure:
    """Every table of the load is watched by a stream, on whichever worker takes it."""
    answered: dict[tuple[str, int], float] = {}
    arrived: dict[tuple[str, int], float] = {}
    readers = []

    async def read(stream: Client, match_id: str) -> None:
        while data := await stream.reader.read(65536):
            for number in re.findall(rb"^id: ?(\d+)$", data, re.MULTILINE):
                arrived.setdefault((match_id, int(number)), time.perf_counter())
            if b'"status":"finished"' in data:
                break
        stream.close()

    async def watch(table: Table) -> None:
        stream = await _watch(server, table.match["id"])
        readers.append(asyncio.create_task(read(stream, table.match["id"])))

    def note(table: Table) -> None:
        answered[table.match["id"], table.match["version"]] = table.client.answered_at

    tables = await sit_down(server.port)
    for table in tables:
        table.on_match, table.on_move = watch, note
    run = await play(tables, sized(10, 1))
    await asyncio.sleep(1)
    delay = p99([max(0, arrived[move] - at) for move, at in answered.items()])
    return Figure(
        "99th percentile from a move's answer to its stream, against a move's own",
        delay / p99(run.times),
        f"{ms(delay)} against {ms(p99(run.times))}",
        at_most=2,
    )


async def _watch(server: Server, match_id: str) -> Client:
    stream = await Client.to(server.port)
    stream.send("GET", f"/matches/{match_id}/stream")
    await stream.reader.readuntil(b'"played_at"')
    return stream


def _memory(server: Server) -> float:
    return sum(map(memory, workers(server)))


def _connections(server: Server) -> int:
    with database(server) as connection:
        [(count,)] = connection.execute(CONNECTIONS)
    return int(count)
