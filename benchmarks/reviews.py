"""Whether reviews keep up, at half the peak load for two minutes."""

import asyncio
import statistics
from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.load import TABLES, Run, play, sit_down
from benchmarks.size import sized
from benchmarks.stage import REVIEWS_DUE, Server, database, reviews_are_done, serving, warm_up

SECONDS, PEAK_SECONDS = sized((120, 5), (4, 1))
#: The count rises and falls between sweeps. A backlog that grows passes this within the run.
NOISE = 0.02


def measure() -> Iterator[Figure]:
    with serving() as server:
        peak, half, due = asyncio.run(_at_half_load(server))
    quarter = len(due) // 4
    first, last = statistics.mean(due[:quarter]), statistics.mean(due[-quarter:])
    yield Figure(
        "Growth of the reviews due at half the peak load, as a share of the matches ended",
        100 * (last - first) / max(1, half.matches),
        f"{first:.1f} due in the first quarter and {last:.1f} in the last, at most {max(due)}; "
        f"{half.matches:,} matches at {half.rate:,.0f} moves a second, half of {peak.rate:,.0f}",
        at_most=100 * NOISE,
        unit="%",
    )


async def _at_half_load(server: Server) -> tuple[Run, Run, list[int]]:
    tables, due = await sit_down(server.port), []
    await warm_up(server, tables)
    peak = await play(tables, PEAK_SECONDS)
    await reviews_are_done(server)
    playing = asyncio.create_task(play(tables, SECONDS, pace=TABLES / (peak.rate / 2)))
    with database(server) as connection:
        while not playing.done():
            await asyncio.sleep(0.3)
            due += [count for (count,) in connection.execute(REVIEWS_DUE)]
    return peak, playing.result(), due
