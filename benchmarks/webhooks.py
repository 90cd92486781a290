"""What webhooks cost a move. Neither server has a job process, so nothing is delivered."""

import asyncio
from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.load import Run, play, sit_down
from benchmarks.size import sized
from benchmarks.stage import Server, database, serving

#: The kinds take turns, so that a change in the machine's pace falls on all of them.
TURNS, SECONDS = sized((40, 1), (1, 1))
WAITING = """
    SELECT coalesce(sum(m.version - c.sent_to), 0)
    FROM games_webhookcursor c JOIN games_match m ON m.id = c.match_id
"""


def measure() -> Iterator[Figure]:
    with (
        serving(TREY_JOBS="off", TREY_WEBHOOKS="off") as without,
        serving(TREY_JOBS="off", TREY_WEBHOOKS="everyone", TREY_WEBHOOK_NETWORKS="127.0.0.1") as on,
    ):
        off, plain, hooked = asyncio.run(_in_turns(without, on))
        with database(on) as connection:
            [(events,)] = connection.execute(WAITING)
    assert events >= len(hooked.times), "Every move must be waiting to be delivered."
    for measure, rate, against, least in (
        ("Moves a second with no webhook, against webhooks off", plain.rate, off.rate, 0.95),
        ("Moves a second with a webhook, against with none", hooked.rate, plain.rate, 0.7),
    ):
        yield Figure(measure, rate / against, f"{rate:,.0f} against {against:,.0f}", at_least=least)


async def _in_turns(without: Server, on: Server) -> list[Run]:
    rooms = [await sit_down(server.port) for server in (without, on, on)]
    for table in rooms[-1]:
        await table.client.post("/players/me/webhooks", {"url": on.url})
    runs = [Run() for _ in rooms]
    for tables in rooms:
        await play(tables, SECONDS)
    for _ in range(TURNS):
        for tables, run in zip(rooms, runs, strict=True):
            await play(tables, SECONDS, run)
    return runs
