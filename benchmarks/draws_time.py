"""How long a mixer's first draw takes through the API, and what it does to other matches."""

import asyncio
import statistics
from collections.abc import Iterator
from functools import partial

from benchmarks.bystanders import Stretch, during, stay_idle
from benchmarks.client import Client
from benchmarks.figures import Figure, ms, p99
from benchmarks.leagues import add_leagues, import_results, played_once_each
from benchmarks.load import play, sit_down
from benchmarks.size import sized
from benchmarks.stage import command, reviews_are_done, serving, warm_up
from tests.support.server import Server

#: Entrants, and the most moves in whose time their first draw must be made.
FIELDS = {40: 1000, sized(500, 60): 10_000}
#: The slowest of them is reported: some sizes are written down, and others are searched for.
TABLE_SIZES = sized(range(2, 9), [4])
ROUNDS, DRAWS, SECONDS = 10, sized(3, 1), sized(4, 1)


def measure() -> Iterator[Figure]:
    with serving() as server:
        add_leagues(server, ["night"])
        import_results(server, "night", played_once_each(max(FIELDS)))
        token = command(server, "league_token", "night", "Benchmark").splitlines()[-1]
        yield from asyncio.run(_figures(server, token))


async def _figures(server: Server, token: str) -> list[Figure]:
    tables = await sit_down(server.port)
    await warm_up(server, tables)
    peak = await play(tables, SECONDS)
    await reviews_are_done(server)
    manager, figures = (await Client.to(server.port)).holding(token), []
    for people, most in FIELDS.items():
        paths = {size: await _tournament(manager, people, size) for size in TABLE_SIZES}
        times = {}
        for size, path in paths.items():
            times[size] = statistics.median([await _draw(manager, path) for _ in range(DRAWS)])
        slowest = max(times, key=times.__getitem__)
        source = (
            f"{ms(times[slowest])} at tables of {slowest}, the slowest size, and {ms(times[4])} at "
            f"tables of 4; {peak.rate:,.0f} moves a second"
        )
        name = f"The first draw for {people} entrants over {ROUNDS} rounds, in moves at peak load"
        figures.append(Figure(name, times[slowest] * peak.rate, source, at_most=most))
    quiet = await during(server, stay_idle)
    busy = await during(server, partial(_keep_drawing, server, token, list(paths.values())))
    slow, usual = p99(busy.moves), statistics.median(quiet.moves)
    name = "99th percentile of a move, against its median when idle, while 500 entrants are drawn"
    source = f"{ms(slow)} against {ms(usual)}; {busy.unavailable} answers of 503"
    return [*figures, Figure(name, slow / usual, source, at_most=20)]


async def _tournament(manager: Client, people: int, table_size: int) -> str:
    members, path = list[str](), "/leagues/night/members?limit=200"
    while len(members) < people:
        page = await manager.get(path.rpartition("/api/v1")[2])
        members, path = members + [each["player"]["id"] for each in page["results"]], page["next"]
    shape = {"format": "mixer", "table_size": table_size, "rounds": ROUNDS}
    made = await manager.post(
        "/leagues/night/tournaments", {"name": "N", "variant": "threes", **shape}
    )
    await manager.post(f"/tournaments/{made['id']}/entrants", {"players": members[:people]})
    return f"/tournaments/{made['id']}/rounds"


async def _draw(manager: Client, path: str) -> float:
    await manager.post(path)
    took = manager.took
    await manager.request("DELETE", f"{path}/1")
    return took


async def _keep_drawing(server: Server, token: str, paths: list[str], stretch: Stretch) -> None:
    manager = (await Client.to(server.port)).holding(token)
    for path in paths * DRAWS:
        await stretch.despite_503(partial(_draw, manager, path))
