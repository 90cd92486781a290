"""The same requests with 100,000 matches stored, against 10,000."""

import time
from collections.abc import Callable, Iterator

import requests

from benchmarks.copying import copy_rows, fill_up, forget_standings
from benchmarks.figures import Figure, slowdown
from benchmarks.size import sized
from benchmarks.stage import Server, command, database, serving
from tests.support.api import sign_up
from tests.support.environment import ADMIN_PASSWORD

SMALL, LARGE = sized((10_000, 100_000), (2000, 2100))
PLAYERS_MATCHES, REPEATS = sized((60, 50), (3, 2))


def measure() -> Iterator[Figure]:
    with serving(TREY_WORKERS=1) as small, serving(TREY_WORKERS=1) as large:
        sites = Site(small, SMALL), Site(large, LARGE)
        timed: dict[str, Callable[[Site], float]] = {
            "A move": Site.move,
            "A page of matches": lambda site: site.time("GET", "/api/v1/matches"),
            "A player's stats": lambda site: site.time("GET", "/api/v1/players/me/stats"),
            "A league's standings, uncached": Site.standings,
            "The admin's list of matches": lambda site: site.time("GET", "/admin/games/match/"),
        }
        for name, ask in timed.items():
            before, after = zip(*([*map(ask, sites)] for _ in range(REPEATS)), strict=True)
            yield slowdown(f"{name}, with 100,000 matches against 10,000", before, after, most=1.3)


class Site:
    """One player and the demo league, among others' matches: 50 to a pair, 1,000 to a league."""

    def __init__(self, server: Server, stored: int) -> None:
        self.server, self.player = server, sign_up(server=server)
        for seed in range(PLAYERS_MATCHES):
            self.player.create(seed=seed, rules={"target": 1}).play_out(seed)
        command(server, "demo")
        self._add_others(stored)
        self.table = self.player.create(rules={"scoring": "total", "target": 99})
        self.session = requests.Session()
        self.session.headers["Authorization"] = f"Bearer {self.player.token}"
        login = f"{server.url}/admin/login/"
        csrf = self.session.get(login).cookies["csrftoken"]
        form = {"username": "admin", "password": ADMIN_PASSWORD, "csrfmiddlewaretoken": csrf}
        assert self.session.post(login, form, allow_redirects=False).status_code == 302

    def time(self, method: str, path: str, body: object = None) -> float:
        started = time.perf_counter()
        self.response = self.session.request(method, self.server.url + path, json=body)
        assert self.response.status_code == 200, self.response.text
        return time.perf_counter() - started

    def move(self) -> float:
        name = self.table.match["awaiting"][0]["actions"][0]
        body = {"positions": [0]} if name == "keep" else {}
        seconds = self.time("POST", f"/api/v1{self.table.path}/{name}", body)
        self.table.match = self.response.json()
        return seconds

    def standings(self) -> float:
        forget_standings(self.server)
        return self.time("GET", "/api/v1/leagues/demo/standings")

    def _add_others(self, stored: int) -> None:
        pairs, leagues = stored // 50, stored // 2000
        with database(self.server) as connection:
            [(already,)] = connection.execute("SELECT count(*) FROM games_match")
            source = f"players_player old, generate_series(0, {2 * pairs}) n"
            player = {"id": "md5(n::text)::uuid", "name": "'Other ' || n"}
            copy_rows(
                connection, "players_player", f"{source} WHERE id = '{self.player.id}'", player
            )
            source = f"games_league old, generate_series(0, {leagues}) n"
            league = {"id": "1000 + n", "slug": "'other-' || n"}
            copy_rows(connection, "games_league", source, league)
        then = "now() - n * interval '5 minutes'"
        match = {
            "host_id": f"md5((2 * (n % {pairs}))::text)::uuid",
            "league_id": f"CASE WHEN n % 2 = 0 THEN 1000 + n / 2 % {leagues} END",
            "ranked": "n % 2 = 0",
            **dict.fromkeys(("created_at", "played_at"), then),
        }
        seat = {"player_id": f"md5((2 * (n % {pairs}) + old.number)::text)::uuid"}
        fill_up(self.server, f"host_id = '{self.player.id}'", stored - already, match, seat)
