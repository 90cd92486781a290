"""`make bench` runs the usual set; `make bench ARGS="peer streams"` runs some."""

import argparse
import importlib
import os
import sys
import time

from benchmarks.neighbours import with_stolen_time
from benchmarks.recording import HEADING, record
from benchmarks.size import SHORT

USUAL = (
    *("peer", "then_roll", "moves", "long_match", "bystanders", "reviews", "webhooks"),
    *("big_league", "members", "imports", "growth", "streams", "strategy", "footprint"),
    *("draws", "draws_time", "statistics", "against_1_1", "first_visit"),
)
#: These take minutes each, and seldom change.
ON_REQUEST = ("soak", "bots", "walk")


def main() -> None:
    known = (*USUAL, *ON_REQUEST)
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(known)}")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--short", action="store_true", help="at a small size, to see that they run")
    mode.add_argument("--record", action="store_true", help="write to docs/performance.md too")
    asked = parser.parse_intermixed_args()
    if unknown := set(asked.names) - set(known):
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")
    os.environ[SHORT] = "yes" if asked.short else ""
    if asked.short:
        print("Short mode: the sizes are not those that the rows name.\n")
    print(HEADING)
    for name in asked.names or USUAL:
        started, figures = time.monotonic(), importlib.import_module(f"benchmarks.{name}").measure()
        for figure in with_stolen_time(name, figures):
            print(figure.row(name), flush=True)
            if asked.record:
                record(name, figure)
        print(f"{name} took {time.monotonic() - started:.0f} s.", file=sys.stderr)


if __name__ == "__main__":
    main()
