"""Nights on which anything may happen, in any order. The seeds are fixed."""

from collections import Counter
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import pytest
from django.db import connection

from games.models import Match, Seat
from games.tournaments import draw
from games.tournaments.documents import View
from tests.games.tournaments.night import Night
from tests.support.api import ok

pytestmark = pytest.mark.usefixtures("short_searches")

SHAPES = [
    {"format": "knockout", "table_size": 2},
    {"format": "knockout", "table_size": 3},
    {"format": "knockout", "table_size": 4, "advance": 2},
    {"format": "mixer", "table_size": 2, "rounds": 3},
    {"format": "mixer", "table_size": 3, "rounds": 1, "cut": 4},
    {"format": "swiss", "table_size": 2, "rounds": 2, "cut": 3},
]
WEIGHTS = {"go_on": 10, "amend": 4, "withdraw": 2, "come_back": 3, "reopen": 3, "draw": 1}
WEIGHTS |= dict.fromkeys(["void", "absent", "present", "finish", "drop", "reseat"], 0.7)
POINTS = [5, 3, 1]


class Mishaps:
    def __init__(self, club, shape, seed):
        self.rng = Random(seed)
        self.everyone = list("ABCDEFGHI"[: self.rng.randint(5, 9)])
        self.night = Night(club, " ".join(self.everyone), points=POINTS, **shape)
        #: An amendment warned that it could not seat the right player, or a manager chose another.
        self.is_overruled = False
        self.done = Counter()
        self.look()

    def look(self):
        view = View(self.night.stored, with_draft=True)
        self.tournament, self.rounds = view.tournament, view.rounds
        self.started = [each for each in self.rounds if each.status != "draft"]
        self.active = {e.player.id for e in self.tournament.entrants if e.status == "active"}

    def step(self, action):
        """Anything may be refused, but only with a reason."""
        started, answer = len(self.started), getattr(self, action)()
        if answer is None:
            return
        assert answer.status_code in (200, 201, 204, 409), (action, answer.json())
        self.done[action] += answer.status_code < 300
        self.look()
        self.check()
        if len(self.started) > max(started, 1):
            self.step("amend_the_last_round")

    def names(self, ids):
        return self.night.names(map(str, ids))

    def tables(self, *statuses):
        return [t for each in self.started for t in each.tables if t.status in statuses]

    def some_order(self, table):
        return self.rng.sample(self.names(table.players), len(table.players))

    def go_on(self):
        if out := self.tables("empty"):
            table = self.rng.choice(out)
            return self.night.send_result({"id": str(table.id)}, *self.some_order(table))
        return self.draw()

    def draw(self):
        if self.rounds != self.started:
            return self.night.post(f"rounds/{len(self.rounds)}/start")
        return self.night.post("rounds")

    def amend_the_last_round(self):
        """Its result is turned upside down, as the next round goes up on the screen."""
        if not (played := [t for t in self.started[-2].tables if t.status == "over"]):
            return None
        table = self.rng.choice(played)
        placed = sorted(zip(table.places, table.players, strict=True), key=lambda p: -(p[0] or 0))
        return self.correct(table, "amend", self.names(id for place, id in placed if place))

    def amend(self, how="amend"):
        if not (played := self.tables("over")):
            return None
        table = self.rng.choice(played)
        return self.correct(table, how, self.some_order(table) if how == "amend" else ())

    def correct(self, table, how, order):
        answer = self.night.correct({"id": table.match}, how, *order)
        self.is_overruled |= "no longer goes on" in (answer.json().get("warning") or "")
        return answer

    def void(self):
        return self.amend("void")

    def withdraw(self):
        return self.night.withdraw(self.rng.choice(self.everyone))

    def come_back(self):
        gone = sorted(set(self.everyone) - set(self.names(self.active)))
        return self.night.enter(self.rng.choice(gone)) if gone else None

    def absent(self):
        if self.started and (out := [t for t in self.started[-1].tables if not t.match]):
            return self.night.absent(len(self.started), self.some_order(self.rng.choice(out))[0])
        return None

    def present(self):
        back = (
            sorted(self.names(self.active & set(self.started[-1].absent))) if self.started else []
        )
        path = f"rounds/{len(self.started)}/present"
        return self.night.post(path, {"players": self.night.ids(back[0])}) if back else None

    def reseat(self):
        """Those who have yet to play in the last round are shuffled among its tables."""
        if not self.rounds or not (tables := self.rounds[-1].tables):
            return None
        free = self.names(each for table in tables if not table.match for each in table.players)
        self.rng.shuffle(free)
        seated = (
            self.names(t.players) if t.match else [free.pop() for _ in t.players] for t in tables
        )
        return self.night.reseat(len(self.rounds), *map(" ".join, seated))

    def drop(self):
        path = f"{self.night.path}/rounds/{len(self.rounds)}"
        return self.night.boss.request("DELETE", path) if self.rounds else None

    def finish(self):
        return self.night.post("finish")

    def reopen(self):
        return self.night.post("reopen")

    def results(self):
        """The places at each table, read from the matches that stand."""
        standing = Match.objects.filter(tournament=self.night.id, voided=False, status="finished")
        places = {}
        for seat in Seat.objects.filter(match__in=standing).select_related("match"):
            places.setdefault(seat.match.table_id, {})[seat.player_id] = seat.place
        assert len(places) == standing.count()
        return places

    def check(self):
        results = self.results()
        for drawn in self.rounds:
            placed = [*(p for table in drawn.tables for p in table.players), *drawn.byes]
            assert len({*placed, *drawn.absent}) == len(placed) + len(drawn.absent)
            for table in drawn.tables:
                assert 2 <= len(table.players) <= self.tournament.table_size
                assert results.get(table.id, {}).keys() <= set(table.players)
        assert results.keys() == {table.id for table in self.tables("over")}
        knockout = [each for each in self.started if each.knockout]
        for last, following in pairwise([] if self.is_overruled else knockout):
            seated = {p for table in following.tables for p in table.players}
            assert seated.union(following.byes) <= self.unbeaten(last, results)
        winners = set(self.tournament.winners)
        if self.tournament.status != "finished":
            assert not winners
        elif knockout:
            self.check_cup(knockout, results, winners)
        else:
            points = self.points(results)
            able = {each: points[each] for each in points if each in self.active}
            assert bool(winners) == bool(able)
            assert {able[each] for each in winners} <= {max(able.values(), default=0)}

    def unbeaten(self, drawn, results):
        going_on = 1 if drawn.final else self.tournament.advance
        left = set(drawn.byes)
        for table in drawn.tables:
            places = results.get(table.id) or dict.fromkeys(table.players, 1)
            left |= {p for p in places if places[p] <= min(going_on, len(places) - 1)}
        return left

    def check_cup(self, knockout, results, winners):
        last = knockout[-1]
        left = self.unbeaten(last, results) & self.active
        if len(left) > 1:
            assert self.night.stored.ended_early
            points = self.points(results)
            assert winners <= {p for p in left if points[p] == max(points[e] for e in left)}
            assert bool(winners) == bool(self.tournament.cut)
        elif left or not (last.final and last.tables):
            assert winners == left
        else:
            places = results.get(last.tables[0].id, {})
            assert winners == set(sorted(places.keys() & self.active, key=places.get)[:1])

    def points(self, results):
        points = Counter()
        for drawn in (each for each in self.started if not each.knockout):
            points.update(dict.fromkeys(drawn.byes, POINTS[0]))
            for table in drawn.tables:
                for player, place in results.get(table.id, {}).items():
                    points[player] += sum(POINTS[place - 1 : place])
        return points

    def play_to_the_end(self):
        """Whatever has happened, the night is not stuck."""
        for _ in range(60):
            if self.tournament.status == "finished":
                return
            nothing_to_play = self.night.stored.held_open or len(self.active) < 2
            self.step("finish" if nothing_to_play else "go_on")
        pytest.fail(str(ok(self.night.post("rounds"), 201)))


@pytest.mark.parametrize("seed", range(len(SHAPES)))
def test_nobody_sits_twice_and_the_winner_follows_from_the_results_that_stand(
    club, seed, monkeypatch
):
    # The draws' seeds come from Python, and the entrants' lots from PostgreSQL.
    monkeypatch.setattr(draw, "secrets", SimpleNamespace(randbits=Random(seed).getrandbits))
    with connection.cursor() as cursor:
        cursor.execute("SELECT setseed(%s)", [seed / 100])
    night = Mishaps(club, SHAPES[seed % len(SHAPES)], seed)
    for action in night.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=35):
        night.step(action)
        if night.tournament.status == "finished" and night.rng.random() < 0.5:
            night.step("reopen")
    night.play_to_the_end()
    assert night.done["go_on"] > 2
