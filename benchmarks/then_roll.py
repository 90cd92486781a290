"""Matches a second when each keep also throws the next dice, against one move a request."""

import asyncio
import statistics
from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.load import Run, Table, play, sit_down
from benchmarks.size import sized
from benchmarks.stage import Server, reviews_are_done, serving, warm_up

TURNS, SECONDS = sized((4, 3), (1, 2))


def measure() -> Iterator[Figure]:
    with serving() as server:
        without, within = asyncio.run(_in_turns(server))
    name = "Matches a second with `then_roll`, against without"
    yield Figure(name, within / without, f"{within:.1f} against {without:.1f}", at_least=1.25)


async def _in_turns(server: Server) -> list[float]:
    """A turn ends in mid-match, so matches are counted by their events, the same both ways."""
    tables = await sit_down(server.port)
    await warm_up(server, tables)
    runs, events, lengths = (Run(), Run()), [0, 0], []

    def count(table: Table) -> None:
        events[then_roll] += len(table.match["events"])
        if table.match["status"] == "finished":
            lengths.append(table.match["version"])

    for table in tables:
        table.on_move = count
    for then_roll in (False, True) * TURNS:
        await play(tables, SECONDS, runs[then_roll], then_roll=then_roll)
        await reviews_are_done(server)
    length = statistics.mean(lengths)
    return [count / length / run.seconds for count, run in zip(events, runs, strict=True)]
