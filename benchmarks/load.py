"""The load: 16 two-seat matches in a closed loop, each keeping 3s and 1s or else the lowest die."""

import asyncio
import itertools
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from benchmarks.client import Client

TABLES = 16
Match = dict[str, Any]
_keys = itertools.count()


@dataclass
class Run:
    """The moves of one or more stretches of load. Creating a match takes time but is no move."""

    seconds: float = 0
    times: list[float] = field(default_factory=list)
    #: How many came to their end.
    matches: int = 0

    @property
    def rate(self) -> float:
        return len(self.times) / self.seconds


async def new_match(client: Client, **fields: Any) -> Match:
    body = {"variant": "threes", "seats": [{"player": client.id}, {"guest": "Bo"}], **fields}
    match: Match = await client.post("/matches", body)
    return match


def choose(rolled: list[int]) -> list[int]:
    """The positions to keep."""
    good = [position for position, face in enumerate(rolled) if face in (1, 3)]
    return good or [rolled.index(min(rolled))]


async def move(client: Client, match: Match, keyed: bool = False, then_roll: bool = False) -> Match:
    name, body = "roll", None
    if rolled := match["state"]["rolled"]:
        name, body = (
            "keep",
            {"positions": choose(rolled)} | ({"then_roll": True} if then_roll else {}),
        )
    key = f"Idempotency-Key: {hash(str(next(_keys))):x}\r\n" if keyed else ""
    moved: Match = await client.post(f"/matches/{match['id']}/{name}", body, key)
    return moved


class Plays(Protocol):
    play: Callable[..., Awaitable[None]]


class Table:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.match: Match = {"status": "not begun"}
        #: Awaited with the table once it has a new match, and called after each move.
        self.on_match: Callable[[Table], Awaitable[None]] | None = None
        self.on_move: Callable[[Table], None] | None = None

    async def play(self, until: float, run: Run, pace: float = 0, **how: Any) -> None:
        """As fast as it can, or else one move every `pace` seconds."""
        due = time.perf_counter() + pace * random.random()
        while time.perf_counter() < until:
            if pace:
                await asyncio.sleep(due - time.perf_counter())
                due += pace
            if self.match["status"] != "playing":
                self.match = await new_match(self.client)
                if self.on_match:
                    await self.on_match(self)
            self.match = await move(self.client, self.match, **how)
            run.times.append(self.client.took)
            run.matches += self.match["status"] == "finished"
            if self.on_move:
                self.on_move(self)


async def sit_down(port: int, count: int = TABLES) -> list[Table]:
    """Connecting at once spreads the tables over the workers."""
    clients = await asyncio.gather(*(Client.to(port) for _ in range(count)))
    return [Table(client) for client in await asyncio.gather(*(c.sign_up() for c in clients))]


async def play(tables: Sequence[Plays], seconds: float, run: Run | None = None, **how: Any) -> Run:
    run, started = run or Run(), time.perf_counter()
    await asyncio.gather(*(table.play(started + seconds, run, **how) for table in tables))
    run.seconds += time.perf_counter() - started
    return run
