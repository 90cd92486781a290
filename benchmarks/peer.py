"""Moves a second, against boardgame.io on PostgreSQL under the same load."""

import asyncio
import statistics
from collections.abc import Iterator

from benchmarks.boardgame_io.serving import Peer, serving_the_peer
from benchmarks.boardgame_io.table import sit_down_at_the_peer
from benchmarks.cpu import Cost, metered_turn
from benchmarks.figures import Figure, ms, p99
from benchmarks.load import play, sit_down
from benchmarks.processes import processes_of
from benchmarks.size import sized
from benchmarks.stage import Server, reviews_are_done, serving, warm_up

TURNS, SECONDS = sized(5, 2), sized(4, 2)
#: The peer is still speeding up long after Trey has settled.
PEER_WARM_SECONDS = sized(20, 6)


def measure() -> Iterator[Figure]:
    with serving() as server, serving_the_peer() as peer:
        ours, theirs, ratios = asyncio.run(_in_turns(server, peer))
    rates = f"{ours.run.rate:,.0f} against {theirs.run.rate:,.0f}"
    source = f"{rates}; single turns gave {min(ratios):.2f} to {max(ratios):.2f}"
    yield Figure("Moves a second, against the peer", ours.run.rate / theirs.run.rate, source, 2)
    slow, their_slow = p99(ours.run.times), p99(theirs.run.times)
    medians = " and ".join(ms(statistics.median(side.run.times)) for side in (ours, theirs))
    source = f"{ms(slow)} against {ms(their_slow)}; the medians are {medians}"
    yield Figure(
        "99th percentile of a move, against the peer's", slow / their_slow, source, None, 1
    )
    yield ours.figure("CPU for a move")
    yield theirs.figure("CPU for a move on the peer")


async def _in_turns(server: Server, peer: Peer) -> tuple[Cost, Cost, list[float]]:
    tables, peer_tables = await sit_down(server.port), await sit_down_at_the_peer(peer.port)
    await play(peer_tables, PEER_WARM_SECONDS)
    await warm_up(server, tables)
    ours, theirs, ratios = Cost(), Cost(), []
    for _ in range(TURNS):
        # Neither side pays for work that the other has left. The peer saves after it answers.
        our_rate = await metered_turn(
            ours, tables, SECONDS, lambda: processes_of(server), lambda: reviews_are_done(server)
        )
        their_rate = await metered_turn(
            theirs, peer_tables, SECONDS, peer.processes, lambda: asyncio.sleep(0.5)
        )
        ratios.append(our_rate / their_rate)
    return ours, theirs, ratios
