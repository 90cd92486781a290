"""Fixtures, their deadlines, and walkovers."""

import json
from collections import Counter
from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from games.leagues.exports.verification import verify_standings
from games.rules.replay import Mismatch
from tests.games.leagues.club import Club, body_of
from tests.games.reports.reporting_club import ReportingClub, meeting
from tests.games.tournaments.night import Night
from tests.support.api import ok, pointers, refusal

WEEKLY = {"first_closes_at": "2031-03-23T20:00:00Z", "every_days": 7}


def fixtures(club, names="Ada Bo Cy Di", **settings):
    count = len(names.split())
    night = Night(club, names, table_size=2, rounds=count - 1 + count % 2, **settings)
    assert ok(night.post("schedule", WEEKLY))["status"] == "running"
    return night


@pytest.mark.parametrize("count", [2, 5, 6, 12])
def test_everyone_meets_everyone_once_and_opens_about_half_the_time(club, count):
    rounds = fixtures(club, " ".join(f"P{n}" for n in range(count))).rounds()
    tables = [table["players"] for each in rounds for table in each["tables"]]
    assert len(tables) == len(set(map(frozenset, tables))) == count * (count - 1) // 2
    assert {each["status"] for each in rounds} == {"playing"}
    assert max(Counter(players[0] for players in tables).values()) <= count // 2


def test_deadlines_keep_their_hour_across_a_change_of_the_clocks_in_the_calendar_too(db, client):
    club = Club(public=True, time_zone="Europe/Dublin")
    night = fixtures(club)

    def events():
        return Calendar.from_ical(client.get(f"{club.path}/calendar.ics").content).events

    closes = ["2031-03-23T20:00:00Z", "2031-03-30T19:00:00Z", "2031-04-06T19:00:00Z"]
    assert [each["closes_at"] for each in night.rounds()] == closes
    before = events()
    assert [each.start for each in before] == [*map(datetime.fromisoformat, closes)]
    ok(night.change("/rounds/3", closes_at="2031-04-09"))
    moved = events()[2]
    assert (moved["uid"], moved.start) == (
        before[2]["uid"],
        datetime(2031, 4, 9, 22, 59, tzinfo=UTC),
    )
    assert moved["sequence"] > before[2]["sequence"]
    assert club.logged("note")[-1] == "Tonight, round 3, from 2031-04-06 20:00 to 2031-04-09 23:59."


def test_scheduling_takes_the_rounds_that_are_left_and_is_safe_to_repeat(club):
    night = Night(club, "Ada Bo Cy Di", table_size=2, rounds=3)
    night.play_round()
    path, key = f"{night.path}/schedule", {"Idempotency-Key": "k"}
    assert ok(night.boss.post(path, WEEKLY, key)) == ok(night.boss.post(path, WEEKLY, key))
    assert [bool(each["closes_at"]) for each in night.rounds()] == [False, True, True]
    assert len({frozenset(t["players"]) for each in night.rounds() for t in each["tables"]}) == 6
    assert refusal(night.post("schedule", WEEKLY)) == (409, "cannot_draw")


def test_what_cannot_be_scheduled_leaves_no_round(club):
    swiss, alone, night = Night(club, "A B", format="swiss"), Night(club, "A"), Night(club, "A B")
    for each in swiss, alone:
        assert refusal(each.post("schedule", WEEKLY)) == (409, "cannot_draw")
    assert refusal(night.post("schedule", WEEKLY, by=club.account("Zed"))) == (403, "forbidden")
    assert pointers(night.post("schedule", WEEKLY | {"every_days": 0})) == ["#/every_days"]
    for late in "2999-12-30", "9999-12-31T23:59:00Z":
        body = WEEKLY | {"first_closes_at": late}
        assert pointers(night.post("schedule", body)) == ["#/first_closes_at"]
    assert swiss.rounds() == alone.rounds() == night.rounds() == []


def test_a_change_of_seats_that_is_refused_moves_no_deadline(club):
    night = fixtures(club)
    assert pointers(night.change("/rounds/1")) == ["#/tables"]
    assert pointers(night.change("/rounds/1", closes_at=None, tables=[night.ids("Ada", "Ada")]))
    assert night.rounds()[0]["closes_at"] == WEEKLY["first_closes_at"]


def test_a_walkover_earns_its_seasons_points_for_a_win_and_nothing_else(club):
    season = club.season("2031-03-01", "2031-04-30", points=[5, 2])
    night = fixtures(club, "Ada Bo Cy", walkovers_count=True)
    number, _ = meeting(night, "Ada", "Bo")
    assert club.column("points") == {}
    assert ok(night.absent(number, "Bo"))["walkovers"] == night.ids("Ada")
    assert night.boss.all(f"{club.path}/changes")[-1]["type"] == "adjusted"
    [row] = night.boss.all(f"{club.path}/standings?season={season.slug}")
    figures = [row[name] for name in ("points", "walkovers", "matches", "wins", "rating")]
    assert (row["name"], figures, row["adjustment"]) == ("Ada", [5, 1, 0, 0, 0], 0)
    for query, rows in (f"tournament={night.id}", 1), ("variant=three-man", 0):
        assert len(night.boss.all(f"{club.path}/standings?{query}")) == rows

    ok(night.change(f"/rounds/{number}", closes_at="2031-05-01"))
    assert (club.column("points", season), club.column("points")) == ({}, {"Ada": 3})
    for counts, points in (False, {}), (True, {"Ada": 3}):
        ok(night.change(walkovers_count=counts))
        assert club.column("points") == points
    ok(night.post(f"rounds/{number}/present", {"players": night.ids("Bo")}))
    assert club.column("points") == {}
    ok(night.absent(number, "Ada", "Bo"))
    assert club.column("points") == {}


@pytest.mark.parametrize("settings", [{}, {"walkovers_count": True, "counts": False}])
def test_a_walkover_counts_only_where_it_is_chosen_and_matches_do(club, settings):
    night = fixtures(club, **settings)
    ok(night.absent(1, "Bo"))
    assert club.column("points") == {}


def test_fixtures_that_are_cancelled_keep_their_results_and_lose_their_walkovers(club):
    night = fixtures(club, walkovers_count=True)
    night.result({"id": meeting(night, "Ada", "Bo")[1]}, "Ada", "Bo"), night.withdraw("Di")
    assert club.column("points") == {"Ada": 6, "Bo": 4, "Cy": 3}
    ok(night.post("cancel"))
    assert club.column("points") == {"Ada": 3, "Bo": 1}
    ok(night.post("reopen"))
    assert club.column("points") == {"Ada": 6, "Bo": 4, "Cy": 3}


@pytest.mark.parametrize(("by", "walkovers"), [("Di", [1, 0, 0]), ("Boss", [0, 0, 0])])
def test_only_a_manager_gives_back_a_seat_that_is_past_its_deadline(db, by, walkovers):
    club = ReportingClub()
    night = club.fixtures(walkovers_count=True)
    night.withdraw("Di", by=club.clients["Di"])
    ok(night.change("/rounds/1", closes_at="2024-01-01"))
    ok(night.post("entrants", {"players": night.ids("Di")}, by=club.clients[by]))
    assert [len(each["walkovers"]) for each in night.rounds()] == walkovers
    ok(night.post("rounds/1/present", {"players": night.ids("Di")}))
    assert club.column("points") == {}


def test_an_export_has_the_walkovers_and_verifies_them(club):
    season = club.season("2031-03-01", "2031-04-30", best_matches=1)
    night = fixtures(club, walkovers_count=True)
    night.withdraw("Di")
    export = json.loads(body_of(night.boss.get(f"{club.path}/export?season={season.slug}")))
    assert sorted(each["name"] for each in export["walkovers"]) == ["Ada", "Bo", "Cy"]
    assert [each["tournament"]["id"] for each in export["tournaments"]] == [night.id]
    assert verify_standings(export)[0].startswith("Verified")
    first, *rest = export["walkovers"]
    forgeries = [(rest, "no result or points"), ([first, first, *rest], "in the file twice")]
    for walkovers, fault in [*forgeries, ([first | {"points": 9}, *rest], "`points` is 9")]:
        with pytest.raises(Mismatch, match=fault):
            verify_standings(export | {"walkovers": walkovers})
