"""The solver: warm advice against a plain read, its first use against 200 moves, and its memory."""

import asyncio
import itertools
import statistics
import tracemalloc
from collections.abc import Iterator
from typing import Any

from benchmarks.client import Client
from benchmarks.figures import Figure, ms, slowdown
from benchmarks.load import move, new_match
from benchmarks.processes import memory, workers
from benchmarks.size import sized
from benchmarks.stage import serving
from games.rules.registry import GAMES
from games.rules.replay import replay
from games.strategy.bots import BOTS
from games.strategy.reviewer import review
from tests.support.random_play import random_match

#: Eight seats need the tables of every smaller number too, so they are the worst case.
EIGHT_SEATS = [{"bot": "perfect"}, *({"guest": str(number)} for number in range(7))]
OPTIONS: dict[str, Any] = {
    "ties": ["roll_off", "replay", "share"],
    "scoring": ["tally", "lives"],
    "five_sixes": ["off", "first_roll", "any"],
    "zero_face": range(1, 7),
    "must_keep_zeros": [False, True],
}
#: In this order, the cache has dropped a table long before other rules could share it.
EVERY_RULES = [
    dict(zip(OPTIONS, each, strict=True)) for each in itertools.product(*OPTIONS.values())
]
EVERY_RULES = sized(EVERY_RULES, EVERY_RULES[::50])


def measure() -> Iterator[Figure]:
    with serving(TREY_WORKERS=1) as server:
        reads, advice = asyncio.run(_reads_and_advice(server.port))
        yield slowdown("Advice, against a plain read of the match", reads, advice, most=1.5)

        before = memory(*workers(server))
        moves, first_uses = asyncio.run(_moves_and_first_uses(server.port))
        worst, after = max(first_uses), memory(*workers(server))
    yield Figure(
        "The solver's slowest first use of any rules, against 200 moves",
        worst / moves,
        f"{ms(worst)} (median {ms(statistics.median(first_uses))}) against {ms(moves)}",
        at_most=1,
    )
    growth = f"every cache full; the worker above grew by {after - before:.0f} MB"
    yield Figure("The solver's caches", _cache_size(), growth, at_most=50, unit="MB")


async def _reads_and_advice(port: int) -> tuple[list[float], list[float]]:
    """On the first throw of each turn, which leaves the most keeps to list."""
    client = await (await Client.to(port)).sign_up()
    match = await new_match(client, seats=EIGHT_SEATS[1:3], rules={"target": 99})
    reads: list[float] = []
    advice: list[float] = []
    while len(reads) < sized(1000, 20):
        match = await move(client, match)
        if len(match["state"]["rolled"]) == 5:
            for part, times in [("", reads), ("/advice", advice)] * 5:
                await client.get(f"/matches/{match['id']}{part}")
                times.append(client.took)
    return reads, advice


async def _moves_and_first_uses(port: int) -> tuple[float, list[float]]:
    """A first use is the whole request that creates a match in which a perfect bot opens."""
    moves: list[float] = []
    first_uses: list[float] = []
    client = await (await Client.to(port)).sign_up()
    for rules in EVERY_RULES:
        await new_match(client, seats=EIGHT_SEATS, rules=rules)
        first_uses.append(client.took)
        match = await new_match(client, rules={"target": 99})
        for _ in range(10):
            match = await move(client, match)
            moves.append(client.took)
    return 200 * statistics.median(moves), first_uses


def _cache_size() -> float:
    """The most that is held between uses, while bots and reviews go through many sets of rules."""
    tracemalloc.start()
    most = 0
    for seed, options in enumerate(EVERY_RULES[::5]):
        match = random_match(GAMES["threes"], seed, options, seats=8)
        BOTS["threes"].prepare(match.referee.rules, 8, ["perfect"])
        review(match.referee.rules, replay(match.referee, match.log))
        most = max(most, tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    return most / 1e6
