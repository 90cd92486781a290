"""Standings and export of a league of 10,000 matches, against one of 1,000."""

import time
from collections.abc import Iterator

from benchmarks.copying import fill_up, forget_standings
from benchmarks.figures import Figure, slowdown
from benchmarks.processes import memory, workers
from benchmarks.stage import Server, database, serving

SMALL, LARGE = 1000, 10_000


def measure() -> Iterator[Figure]:
    with serving(TREY_WORKERS=1) as small, serving(TREY_WORKERS=1) as large:
        _grow_the_demo(small, SMALL)
        _grow_the_demo(large, LARGE)
        for name, part, repeats in (
            ("Standings, uncached,", "standings", 5),
            ("Export", "export", 3),
        ):
            times = [(_fetch(small, part), _fetch(large, part)) for _ in range(repeats)]
            before, after = zip(*times, strict=True)
            yield slowdown(f"{name} of a league ten times the size", before, after, most=11)
        was, now = (memory(workers(server)[0], "VmHWM") for server in (small, large))
    source = f"{now:.0f} MB against {was:.0f} MB"
    yield Figure("Peak memory of the worker that exports it", now / was, source, at_most=1.1)


def _grow_the_demo(server: Server, size: int) -> None:
    assert server.trey("demo").returncode == 0
    with database(server) as connection:
        [(already,)] = connection.execute("SELECT count(*) FROM games_match")
    fill_up(server, "ranked", size - already, {"played_at": "old.played_at + n * interval '1 ms'"})


def _fetch(server: Server, part: str) -> float:
    forget_standings(server)
    started = time.perf_counter()
    response = server.get(f"/api/v1/leagues/demo/{part}", stream=True)
    assert response.ok
    assert sum(map(len, response.iter_content(1 << 16)))
    return time.perf_counter() - started
