"""Other people's moves and clocks, while somebody asks the service for something heavy."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from benchmarks import marathon
from benchmarks.client import Client, Refused
from benchmarks.copying import forget_standings
from benchmarks.figures import Figure, ms, p99
from benchmarks.leagues import (
    STANDINGS,
    Demo,
    add_leagues,
    grow_the_demo,
    import_results,
    played_once_each,
)
from benchmarks.load import Match, move, new_match
from benchmarks.size import sized
from benchmarks.stage import Server, serving, shell

T = TypeVar("T")
MATCHES, MEMBERS, EVENTS = sized((1000, 2000, 60_000), (50, 40, 1000))
SECONDS, IDLE_SECONDS = sized((8, 3), (2, 1))
#: Eight tables, each making a move this often: far below what the service can do.
TABLES, PACE = 8, 0.1


@dataclass
class Stretch:
    """What the bystanders and the heavy requests met with."""

    moves: list[float] = field(default_factory=list)
    clocks_late: list[float] = field(default_factory=list)
    unavailable: int = 0
    over: bool = False

    async def despite_503(self, request: Callable[[], Awaitable[T]]) -> T:
        while True:
            try:
                return await request()
            except Refused as refused:
                if refused.status != 503:
                    raise
                self.unavailable += 1
                await asyncio.sleep(0.1)


def measure() -> Iterator[Figure]:
    with serving() as server:
        demo = grow_the_demo(server, MATCHES)
        add_leagues(server, ["crowd"])
        import_results(server, "crowd", played_once_each(MEMBERS))
        yield from asyncio.run(_each_case(server, demo))


async def _each_case(server: Server, demo: Demo) -> list[Figure]:
    host = await (await Client.to(server.port)).sign_up()
    long = (await new_match(host, **marathon.NEW_MATCH))["id"]
    shell(server, f"from benchmarks.marathon import play_to; play_to('{long}', {EVENTS})")
    cases = {
        "thirty viewers follow each result": partial(_viewers, demo),
        "the standings of 2,000 members are read": partial(_crowd, server),
        "a match of 60,000 events is undone, exported and reviewed": partial(
            _marathon, server, host.token, long
        ),
    }
    figures, stretches = [], []
    await during(server, stay_idle)
    for name, case in cases.items():
        idle, busy = await during(server, stay_idle), await during(server, case)
        slow, usual = p99(busy.moves), statistics.median(idle.moves)
        source = f"{ms(slow)} against {ms(usual)}; the worst of {len(busy.moves):,} took "
        measure = f"99th percentile of a move, against its median when idle, while {name}"
        figures.append(Figure(measure, slow / usual, source + ms(max(busy.moves)), at_most=20))
        stretches.append(busy)
    late = [seconds for each in stretches for seconds in each.clocks_late]
    refused = sum(each.unavailable for each in stretches)
    return [
        *figures,
        Figure("Answers of 503 in those three cases", refused, "to anyone", at_most=0),
        Figure("The latest clock in those three cases", max(late), f"of {len(late)}", None, 1, "s"),
    ]


async def during(server: Server, case: Callable[[Stretch], Awaitable[None]]) -> Stretch:
    stretch = Stretch()
    clients = [await (await Client.to(server.port)).sign_up() for _ in range(TABLES + 1)]
    async with asyncio.TaskGroup() as group:
        group.create_task(_watch_clocks(clients[-1], stretch))
        for number, client in enumerate(clients[:-1]):
            match = await new_match(client, rules={"target": 99})
            group.create_task(_keep_moving(client, match, stretch, PACE * number / TABLES))
        await case(stretch)
        stretch.over = True
    for client in clients:
        client.close()
    return stretch


async def _keep_moving(client: Client, match: Match, stretch: Stretch, delay: float) -> None:
    """A move that is held up by the one before it is late too, or a stall would count only once."""
    due = time.perf_counter() + delay
    while not stretch.over:
        behind = max(0, time.perf_counter() - due)
        await asyncio.sleep(due - time.perf_counter())
        sent_at = time.perf_counter()
        match = await stretch.despite_503(partial(move, client, match))
        stretch.moves.append(client.answered_at - sent_at + behind)
        due += PACE


async def _watch_clocks(client: Client, stretch: Stretch) -> None:
    while not stretch.over:
        match = await stretch.despite_503(partial(new_match, client, rules={"move_seconds": 1}))
        deadline = datetime.fromisoformat(match["deadline"])
        await asyncio.sleep((deadline - datetime.now(UTC)).total_seconds())
        read = partial(client.get, f"/matches/{match['id']}/events?after={match['version']}")
        while not (events := (await stretch.despite_503(read))["results"]):
            await asyncio.sleep(0.1)
        assert events[0]["type"] == "timed_out"
        stretch.clocks_late.append(
            (datetime.fromisoformat(events[0]["at"]) - deadline).total_seconds()
        )
        await stretch.despite_503(partial(client.post, f"/matches/{match['id']}/finish"))


async def stay_idle(stretch: Stretch) -> None:
    await asyncio.sleep(IDLE_SECONDS)


async def _viewers(demo: Demo, stretch: Stretch) -> None:
    """A result every second. The first finds no standings cached."""
    scorekeeper = await demo.scorekeeper()
    viewers = [await Client.to(demo.server.port) for _ in range(30)]
    await asyncio.to_thread(forget_standings, demo.server)
    for _ in range(SECONDS):
        await stretch.despite_503(scorekeeper.enter_a_result)
        reads = (stretch.despite_503(partial(v.request, "GET", STANDINGS)) for v in viewers)
        await asyncio.gather(asyncio.sleep(1), *reads)


async def _crowd(server: Server, stretch: Stretch) -> None:
    """One request after another, every other one with nothing cached."""
    viewer, until = await Client.to(server.port), time.perf_counter() + SECONDS
    while time.perf_counter() < until:
        await asyncio.to_thread(forget_standings, server)
        for _ in range(2):
            await stretch.despite_503(partial(viewer.request, "GET", "/leagues/crowd/standings"))


async def _marathon(server: Server, token: str, match_id: str, stretch: Stretch) -> None:
    host = (await Client.to(server.port)).holding(token)
    for method, part in (
        ("POST", "undo"),
        ("GET", "export"),
        ("POST", "finish"),
        ("GET", "review"),
        ("GET", "export"),
    ):
        await stretch.despite_503(partial(host.request, method, f"/matches/{match_id}/{part}"))
