import pytest

from tests.games.leagues.club import Club
from tests.support.api import ok


class RunClub(Club):
    """A league with a manager's token, `boss`, and short ways to call its routes."""

    def __init__(self, **fields):
        super().__init__(**fields)
        self.boss = self.account("Boss", manages=True)

    def send(self, method, part="", body=None, by=None, **options):
        return (by or self.boss).request(method, self.path + part, body, **options)

    def id_of(self, name):
        return str(self[name].player_id)

    def placings(self, *names):
        return [{"player": self.id_of(name), "place": n} for n, name in enumerate(names, 1)]

    def report(self, *names, **fields):
        body = {"variant": "threes", "results": self.placings(*names), **fields}
        return ok(self.send("POST", "/results", body), 201)

    def adjust(self, name, points, on="2024-03-06"):
        body = {"player": self.id_of(name), "points": points, "on": on, "reason": "Late again"}
        return self.send("POST", "/adjustments", body)

    def points(self, query=""):
        return {
            row["name"]: row["points"] for row in self.boss.all(f"{self.path}/standings{query}")
        }


@pytest.fixture
def club(db):
    return RunClub(public=True, time_zone="America/New_York")
