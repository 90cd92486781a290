"""Where the CPU of a move goes. For tuning: `python -m benchmarks.cpu SECONDS`."""

import argparse
import asyncio
import os
import statistics
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from benchmarks.figures import Figure, ms, p99
from benchmarks.load import Plays, Run, play, sit_down
from benchmarks.processes import CpuMeter, Processes, processes_of
from benchmarks.stage import reviews_are_done, serving, warm_up


@dataclass
class Cost:
    run: Run = field(default_factory=Run)
    #: Seconds, by each kind of process.
    cpu: Counter[str] = field(default_factory=Counter)

    def each_move(self) -> dict[str, float]:
        return {job: 1000 * seconds / len(self.run.times) for job, seconds in self.cpu.items()}

    def figure(self, measure: str) -> Figure:
        parts = self.each_move()
        load = parts.pop("load")
        source = ", ".join(f"{job} {each:.2f}" for job, each in parts.items() if each >= 0.005)
        return Figure(
            measure, sum(parts.values()), f"{source}; the load {load:.2f} more", unit="ms"
        )


async def metered_turn(
    cost: Cost,
    tables: Sequence[Plays],
    seconds: float,
    processes: Callable[[], Processes],
    catching_up: Callable[[], Awaitable[None]],
    **how: Any,
) -> float:
    """The turn's moves a second. Work that is left for afterwards counts in the CPU alone."""
    load = {"load": [os.getpid()]}
    meter, moves, elapsed = CpuMeter(processes() | load), len(cost.run.times), cost.run.seconds
    await play(tables, seconds, cost.run, **how)
    cost.cpu.update(meter.read(load))
    await catching_up()
    cost.cpu.update(meter.read(processes()))
    return (len(cost.run.times) - moves) / (cost.run.seconds - elapsed)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cpu", description=__doc__)
    parser.add_argument("seconds", type=float)
    parser.add_argument("settings", nargs="*", metavar="NAME=VALUE", help="for the server")
    parser.add_argument("--keyed", action="store_true", help="send idempotency keys")
    parser.add_argument("--then-roll", action="store_true", help="roll on with each keep")
    asked = parser.parse_intermixed_args()
    cost = asyncio.run(_under_load(asked))
    times = cost.run.times
    print(f"{cost.run.rate:,.0f} moves a second; median {ms(statistics.median(times))}, ", end="")
    print(f"99th percentile {ms(p99(times))}")
    for job, each in cost.each_move().items():
        print(f"{job:>12} {each:6.3f} ms of CPU a move")


async def _under_load(asked: argparse.Namespace) -> Cost:
    how, cost = {"keyed": asked.keyed, "then_roll": asked.then_roll}, Cost()
    with serving(**dict(each.split("=", 1) for each in asked.settings)) as server:
        tables = await sit_down(server.port)
        await warm_up(server, tables)
        print("Processes:", {**processes_of(server), "PostgreSQL": server.cluster.pid}, flush=True)
        await metered_turn(
            cost,
            tables,
            asked.seconds,
            lambda: processes_of(server),
            lambda: reviews_are_done(server),
            **how,
        )
    return cost


if __name__ == "__main__":
    main()
