"""A season in which only each member's best matches, or best nights, earn points."""

import csv
import io
import json
from datetime import timedelta

import pytest

from games.leagues.adjustments import add_adjustment
from games.leagues.corrections import void
from games.leagues.exports.verification import verify_standings
from games.rules.replay import Mismatch
from tests.games.admin.staff import words
from tests.games.leagues.club import A_WEDNESDAY, body_of
from tests.games.tournaments.night import Night
from tests.support.api import ok, pointers
from tests.support.factories import OLGA


def test_four_wins_in_four_beat_no_wins_in_seventeen_everywhere(open_club, client):
    club, season = open_club, open_club.season()
    boss, path = club.account("Boss", manages=True), f"{club.path}/seasons/{season.slug}"
    wins = [club.result("Ada", "Bo") for _ in range(4)]
    for number in range(13):
        club.result(f"P{number}", "Bo")
    assert list(club.column("points", season).items())[:2] == [("Bo", 17), ("Ada", 12)]

    assert ok(boss.request("PATCH", path, {"best_matches": 3}))["best_matches"] == 3
    add_adjustment(club["Bo"], 1.5, A_WEDNESDAY.date(), "Chairs", OLGA)
    query = f"?season={season.slug}"
    rows = boss.all(f"{club.path}/standings{query}")
    figures = [(r["name"], r["points"], r["dropped_points"], r["matches"]) for r in rows[:2]]
    assert figures == [("Ada", 9, 3, 4), ("Bo", 4.5, 14, 17)]
    assert (club.column("points")["Bo"], club.column("dropped_points")["Bo"]) == (18.5, 0)
    sheet = body_of(boss.get(f"{club.path}/standings.csv{query}")).decode("utf-8-sig")
    assert [row["dropped_points"] for row in csv.DictReader(io.StringIO(sheet))][1] == "14.0"
    page = words(client.get(f"{club.path}/{query}"))
    assert ("14 points dropped" in page, "best 3 matches count." in page) == (True, True)

    export = json.loads(body_of(boss.get(f"{club.path}/export{query}")))
    assert verify_standings(export)[0].startswith("Verified")
    export["seasons"][0]["best_matches"] = 4
    with pytest.raises(Mismatch, match="dropped_points"):
        verify_standings(export)

    season.refresh_from_db()
    void(wins[0], "A slip", OLGA)
    assert [club.column(f, season)["Ada"] for f in ("points", "dropped_points")] == [9, 0]
    assert pointers(boss.request("PATCH", path, {"best_nights": 2})) == ["#/best_nights"]
    assert pointers(boss.request("PATCH", path, {"best_matches": 0})) == ["#/best_matches"]


def test_a_night_is_a_tournament_or_a_days_other_matches(club):
    season = club.season("2024-01-01", "2999-01-01", best_nights=2)
    for rounds in 1, 3:
        night = Night(club, "Ada Bo", table_size=2, rounds=rounds)
        for _ in range(rounds):
            night.play_round()
    for days in 0, 0, 1:
        club.result("Bo", "Ada", at=A_WEDNESDAY + timedelta(days=days))
    # Ada's nights are 3, 9, 2 and 1, and Bo's are 1, 3, 6 and 3.
    assert club.column("points", season) == {"Ada": 12, "Bo": 9}
    assert club.column("dropped_points", season) == {"Ada": 3, "Bo": 4}
    export = json.loads(body_of(night.boss.get(f"{club.path}/export?season={season.slug}")))
    assert verify_standings(export)[0].startswith("Verified")
