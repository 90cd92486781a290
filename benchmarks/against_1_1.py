"""The CPU of what an organiser or an exporter waits for, against release 1.1 on the same league.

`python -m benchmarks.against_1_1 8 2000 100 8` takes a `Shape` of league of your own.
"""

import os
import statistics
import sys
from collections.abc import Callable, Iterator
from functools import partial

import requests

from benchmarks.club import LARGE, LEAGUE, SEASON, SMALL, TINY, Shape
from benchmarks.figures import Figure, ms
from benchmarks.former_release import club_server, former_trey, manager_of
from benchmarks.processes import CpuMeter, processes_of
from benchmarks.size import sized
from benchmarks.stage import Server, command, database
from tests.support.api import ok
from tests.support.environment import ADMIN_PASSWORD

FIRST_RESULT = "SELECT id, league_id FROM games_match WHERE ranked ORDER BY played_at LIMIT 1"


class Side:
    """One release, serving its own copy of the league. Each measure gives its seconds of CPU."""

    def __init__(self, server: Server) -> None:
        self.server, self.manager = server.start(), manager_of(server)
        self.is_former = server.command == former_trey()
        with database(server) as connection:
            [(self.first_result, league_id)] = connection.execute(FIRST_RESULT)
        self.admin = f"/admin/games/league/{league_id}"
        self.leader = ok(self.manager.get(f"{LEAGUE}/standings"))["results"][0]["player"]["id"]
        self.browser, login = requests.Session(), f"{server.url}/admin/login/"
        # Compression is measured apart, in `first_visit`.
        self.browser.headers["Accept-Encoding"] = "identity"
        token = self.browser.get(login).cookies["csrftoken"]
        form = {"username": "admin", "password": ADMIN_PASSWORD, "csrfmiddlewaretoken": token}
        self.browser.post(login, form)

    def read(self, part: str) -> float:
        return self._fetch(f"/api/v1{LEAGUE}/{part}")

    def page(self, name: str) -> float:
        return self._fetch(f"{self.admin}/{name}/")

    def cold(self, part: str) -> float:
        """A correction of the league's first result leaves nothing in any cache good."""
        for correction in ("void", "restore"):
            ok(self.manager.post(f"/matches/{self.first_result}/{correction}", {"reason": "Cold."}))
        return self.read(part.format(leader=self.leader))

    def nothing_new(self) -> float:
        with database(self.server) as connection:
            [(last,)] = connection.execute("SELECT max(number) FROM games_leaguechange")
        return self.read(
            f"export?after={last}{'' if self.is_former else '&changed_tournaments=true'}"
        )

    def verify(self) -> float:
        """The whole command, on the release's own export."""
        file = self.server.folder / "export.json"
        if not file.exists():
            file.write_bytes(self.manager.get(f"{LEAGUE}/export").content)
        before = os.times()
        assert command(self.server, "verify", file).startswith("Verified: all")
        return sum(os.times()[2:4]) - sum(before[2:4])

    def _fetch(self, path: str) -> float:
        processes = processes_of(self.server)
        meter = CpuMeter(processes)
        response = self.browser.get(self.server.url + path, allow_redirects=False, timeout=300)
        assert response.status_code == 200, response.text
        cpu = meter.read(processes_of(self.server))
        return cpu["web"] + cpu["PostgreSQL"]


def _measures() -> Iterator[tuple[str, Callable[[Side], float], float, int]]:
    """Each with how many times as fast it is to be, and its turns in the smaller league."""
    yield "The dashboard", partial(Side.page, name="dashboard"), 2, 45
    yield "The result form", partial(Side.page, name="result"), 2, 45
    yield "An export with nothing new", Side.nothing_new, 10, 3
    yield "A league's export", partial(Side.read, part="export"), 3, 9
    yield "`turns.csv`", partial(Side.read, part="turns.csv"), 2, 9
    yield "`results.csv`", partial(Side.read, part="results.csv"), 2, 15
    yield "A member's statistics, cold", partial(Side.cold, part="members/{leader}/stats"), 10, 9
    yield "A season's statistics, cold", partial(Side.cold, part=f"stats?season={SEASON}"), 3, 9
    yield "`trey verify`", Side.verify, 2, 5


def measure() -> Iterator[Figure]:
    for shape, share in sized(((SMALL, 1), (LARGE, 3)), ((TINY, 45),)):
        yield from compare(shape, share)


def compare(shape: Shape, fewer_turns: int = 1) -> Iterator[Figure]:
    with club_server(shape, former_trey()) as former, club_server(shape) as present:
        sides = Side(former), Side(present)
        for name, cost, target, turns in _measures():
            taken = [[cost(side) for side in sides] for _ in range(max(1, turns // fewer_turns))]
            was, now = map(statistics.median, zip(*taken, strict=True))
            source = f"{ms(now)} against {ms(was)}"
            yield Figure(f"{name}, at {shape.matches:,} matches", was / now, source, target)


if __name__ == "__main__":
    for figure in compare(Shape(*map(int, sys.argv[1:]))):
        print(figure.row("against_1_1"), flush=True)
