"""A move at event 5,000 of a match, against one at event 50."""

import asyncio
from collections.abc import Iterator

from benchmarks.client import Client
from benchmarks.figures import Figure, slowdown
from benchmarks.load import Match, move, new_match
from benchmarks.size import sized
from benchmarks.stage import serving

LONG = {"scoring": "total", "target": 99}
EIGHT_SEATS = [{"guest": str(number)} for number in range(8)]


def measure() -> Iterator[Figure]:
    with serving() as server:
        early, late = asyncio.run(_times(server.port))
    yield slowdown("A move at event 5,000, against one at event 50", early, late, most=1.1)


async def _times(port: int) -> tuple[list[float], list[float]]:
    client = await (await Client.to(port)).sign_up()
    old, young = await _played_to(client, sized(5000, 100)), await _played_to(client, 40)
    early, late = [], []
    for _ in range(sized(500, 20)):
        if young["version"] > 60:
            young = await _played_to(client, 40)
        young = await move(client, young)
        early.append(client.took)
        old = await move(client, old)
        late.append(client.took)
    return early, late


async def _played_to(client: Client, version: int) -> Match:
    match = await new_match(client, seats=EIGHT_SEATS, rules=LONG)
    while match["version"] < version:
        match = await move(client, match)
    return match
