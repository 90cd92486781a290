"""The CPU, statements and bytes of every route, page and command, in two sizes of league.

`python -m benchmarks.walk` lists them all, worst first, and takes the shape of any other league.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from benchmarks.club import LARGE, SMALL, TINY, Shape
from benchmarks.figures import Figure, ms
from benchmarks.former_release import club_server
from benchmarks.size import sized
from tests.support.environment import environment_with
from tests.support.server import ROOT, Server

#: A process of its own, since Django must be pointed at that database before it is set up.
WALK = "from benchmarks.itinerary import main; main()"
SETTINGS = {
    "PYTHONPATH": ROOT,
    "TREY_WEBHOOK_NETWORKS": "127.0.0.1",
    "TREY_METRICS_TOKEN": "m" * 32,
}
#: For each step: its seconds of CPU, its statements and its bytes.
Costs = dict[str, Any]


def measure() -> Iterator[Figure]:
    small, large = map(walk_in, sized((SMALL, LARGE), (TINY, TINY)))
    print(table_of([small, large]), file=sys.stderr)
    yield Figure("Routes, pages and commands walked", len({*map(_route, large)}), "in each league")


def walk_in(shape: Shape) -> Costs:
    with club_server(shape) as server:
        return walk_on(server)


def walk_on(server: Server) -> Costs:
    """On the database of a server that is not running. What goes wrong is printed."""
    walk = [*server.command, "shell", "--no-imports", "-c", WALK]
    printed = subprocess.check_output(walk, env=environment_with(server.settings | SETTINGS))
    return dict(json.loads(printed.splitlines()[-1]))


def table_of(walks: list[Costs]) -> str:
    """By the CPU in the last of them."""
    lines = [" | ".join([f"{'CPU':>9} {'statements':>10} {'bytes':>11}"] * len(walks))]
    for step in sorted(walks[-1], key=lambda step: -walks[-1][step][0]):
        costs = (each.get(step, (0, 0, 0)) for each in walks)
        cells = (f"{ms(cpu):>9} {statements:>10,} {size:>11,}" for cpu, statements, size in costs)
        lines.append(" | ".join([*cells, step]))
    return "\n".join(lines)


def _route(step: str) -> str:
    return re.split(r"\?|,| --", step)[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.walk", description=__doc__)
    parser.add_argument("shape", nargs="*", type=int, help=" ".join(Shape._fields))
    numbers = parser.parse_args().shape
    print(table_of([walk_in(each) for each in ([Shape(*numbers)] if numbers else [SMALL, LARGE])]))
