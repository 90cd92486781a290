"""Standings of 5,000 members who have played once each, against 500."""

import asyncio
from collections.abc import Iterator

from benchmarks.client import Client
from benchmarks.copying import forget_standings
from benchmarks.figures import Figure, slowdown
from benchmarks.leagues import add_leagues, import_results, played_once_each
from benchmarks.size import sized
from benchmarks.stage import Server, database, serving

SIZES = {"few": sized(500, 10), "many": sized(5000, 100)}
REPEATS = sized(7, 2)


def measure() -> Iterator[Figure]:
    with serving(TREY_WORKERS=1) as server:
        add_leagues(server, list(SIZES))
        for slug, members in SIZES.items():
            import_results(server, slug, played_once_each(members))
        with database(server) as connection:
            connection.execute("VACUUM ANALYZE")
        for name, forgetting in (("from nothing", True), ("when cached", False)):
            few, many = zip(*asyncio.run(_in_turns(server, forgetting)), strict=True)
            yield slowdown(f"Standings {name}, 5,000 members against 500", few, many, most=13)


async def _in_turns(server: Server, forgetting: bool) -> list[list[float]]:
    viewer, times = await Client.to(server.port), []
    for _ in range(REPEATS):
        if forgetting:
            forget_standings(server)
        times.append([])
        for slug in SIZES:
            await viewer.request("GET", f"/leagues/{slug}/standings")
            times[-1].append(viewer.took)
    return times
