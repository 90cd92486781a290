"""What a row says: its adjustment, its name, and the window that it covers."""

import json
from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command

from games.leagues.access import OPERATOR
from games.leagues.adjustments import add_adjustment, delete_adjustment
from games.leagues.exports.downloads import Export
from games.leagues.filters import Filter
from games.leagues.members.managers import create_league_token
from games.leagues.members.memberships import add_member, rename_member
from games.leagues.standings import cache
from games.leagues.standings.table import standings_of
from games.matches.paper_results import SeatResult
from games.models import Variant
from games.models.standings_cache import StandingsCache
from tests.games.admin.staff import words
from tests.games.leagues.club import A_WEDNESDAY, Club, paper_result
from tests.games.leagues.exports.test_exports import sheet
from tests.support.api import ok
from tests.support.factories import OLGA

A_DAY = timedelta(days=1)


def adjust(member, points, on=date(2024, 3, 6)):
    return add_adjustment(member, points, on, "By the committee", OLGA)


def figures(rows, *fields):
    return [tuple(getattr(row, field) for field in ("name", *fields)) for row in rows]


def test_adjustments_count_in_the_points_and_the_order(open_club, client):
    open_club.result("Ada", "Bo")
    penalty = adjust(open_club["Ada"], "-2.1")
    adjust(open_club["Cy"], "0.7")
    adjust(open_club["Cy"], "0.2")
    assert figures(standings_of(open_club.league), "rank", "points", "adjustment", "matches") == [
        ("Bo", 1, 1, 0, 1),
        ("Ada", 2, 0.9, -2.1, 1),
        ("Cy", 3, 0.9, 0.9, 0),
    ]
    assert open_club.column("tie_break") == {"Bo": None, "Ada": "wins", "Cy": "wins"}
    assert "Ada includes a penalty of 2.1" in words(client.get(f"{open_club.path}/"))
    delete_adjustment(penalty, OLGA)
    assert open_club.column("points")["Ada"] == 3


def test_an_adjustment_counts_on_its_day_by_the_leagues_clock(db):
    club = Club(time_zone="Pacific/Auckland")
    season = club.season("2024-03-06", "2024-03-07")
    for day, points in [(5, 1), (6, 10), (7, 100), (8, 1000)]:
        adjust(club["Ada"], points, date(2024, 3, day))
    assert club.column("points", season) == {"Ada": 110}
    since, until = (datetime(2024, 3, day, tzinfo=club.league.zone) for day in (5, 7))
    window = Filter(since=since, until=until)
    assert standings_of(club.league, window)[0].points == 11
    assert standings_of(club.league, replace(window, season=season))[0].points == 10


def test_ratings_start_afresh_at_since_and_until_is_left_out(club, open_club):
    for n, winner in enumerate(["Ada", "Bo", "Cy"]):
        club.result(winner, "Di", at=A_WEDNESDAY + n * A_DAY)
    open_club.result("Bo", "Di")
    window = Filter(since=A_WEDNESDAY + A_DAY, until=A_WEDNESDAY + 2 * A_DAY)
    alone = figures(standings_of(open_club.league), "points", "rating")
    assert figures(standings_of(club.league, window), "points", "rating") == alone


def test_only_a_window_that_is_not_cached_is_charged_for_and_few_are_kept(club):
    charges = []

    def read(days):
        standings_of(club.league, Filter(since=A_WEDNESDAY - days * A_DAY, charge=charge))

    def charge():
        charges.append(1)

    for _ in range(2):
        club.result("Ada", "Bo")
        read(0)
        standings_of(club.league, Filter(charge=charge))
    assert len(charges) == 1
    for days in range(1, cache.KEPT + 2):
        read(days)
    assert StandingsCache.objects.count() == cache.KEPT + 1


def test_a_total_may_cover_several_turns(open_club, anyone):
    results = [SeatResult(open_club["Ada"], 1, 40, 5), SeatResult(open_club["Bo"], 2, 9)]
    paper_result(open_club.league, Variant.objects.get(slug="threes"), results, A_WEDNESDAY)
    open_club.result("Ada", "Bo", Ada=2)
    assert open_club.column("mean_total") == {"Ada": 7, "Bo": 9}
    assert sheet(anyone, f"{open_club.path}/results.csv")[0]["mean_total"] == "8.0"


@pytest.mark.parametrize(("shown", "to_outsiders"), [(True, "Ada L"), (False, "phone")])
def test_rows_and_sheets_have_the_leagues_name_for_a_member(
    db, anyone, client, shown, to_outsiders
):
    club = Club(public=True, shows_roster_names=shown)
    ada = club.account("phone", roster_name="Ada L")
    club.result("phone", "Bo")
    for reader, name in [(ada, "Ada L"), (anyone, to_outsiders)]:
        row = ok(reader.get(f"{club.path}/standings"))["results"][0]
        assert (row["player"]["name"], row["name"]) == ("phone", name)
        for part in ["standings.csv", "results.csv"]:
            row = sheet(reader, f"{club.path}/{part}")[0]
            assert (row["name"], row["league_name"]) == (name, name)
            assert list(row.items())[-1] == ("account_name", "phone")
    page = client.get(f"{club.path}/").text
    assert (page.count(f"<bdi>{to_outsiders}</bdi>"), "Ada L" in page) == (2, shown)


def test_level_rows_sort_as_a_reader_expects_and_namesakes_are_told_apart(open_club, client):
    for key, reference in [("Sam", "secret-1"), ("other", "secret-2")]:
        open_club.members[key] = add_member(
            open_club.league, "Sam", reference=reference, by=OPERATOR
        )
    for name in ["Zoe", "other", "Émile", "Sam", "adam"]:
        adjust(open_club[name], 1)
    assert [row.name for row in standings_of(open_club.league)] == [
        "adam",
        "Émile",
        "Sam",
        "Sam",
        "Zoe",
    ]
    page = words(client.get(f"{open_club.path}/"))
    assert ("Sam (1)" in page, "Sam (2)" in page, "secret" in page) == (True, True, False)


def test_the_page_is_cut_into_pages_and_has_an_etag(open_club, client, monkeypatch):
    monkeypatch.setattr("games.pages.tables.ROWS_A_PAGE", 2)
    open_club.season()
    open_club.result("Ada", "Bo", "Cy")
    first = client.get(f"{open_club.path}/?season=s1")
    assert "?season=s1&amp;page=2" in first.text
    assert "3 Cy 1 0 0" in words(client.get(f"{open_club.path}/?season=s1&page=2"))
    assert client.get(f"{open_club.path}/?page=x").status_code == 200
    known = {"If-None-Match": first["ETag"]}
    assert client.get(f"{open_club.path}/?season=s1", headers=known).status_code == 304
    rename_member(open_club["Ada"], "Renamed", OPERATOR)
    assert client.get(f"{open_club.path}/?season=s1", headers=known).status_code == 200


def test_an_export_lists_the_members_of_its_time_and_no_league_token(club, tmp_path):
    def members(season):
        export = json.loads(b"".join(Export(club.league, "json", Filter(season)).pieces()))
        return [member["player"]["name"] for member in export["members"]]

    season = club.season()
    club.result("Ada", "Bo")
    club.result("Ada", "Cy", at=A_WEDNESDAY.replace(year=2020))
    adjust(club["Di"], 1)
    create_league_token(club.league, "A chat bot", OLGA)
    assert (members(season), members(None)) == (["Ada", "Bo", "Di"], ["Ada", "Bo", "Cy", "Di"])

    call_command("export_league", club.slug, "--until", "2021-01-01", "-o", tmp_path / "out")
    export = json.loads((tmp_path / "out").read_text())
    assert ([row["name"] for row in export["standings"]], len(export["matches"])) == (
        ["Ada", "Cy"],
        1,
    )
    with pytest.raises(CommandError, match="--until: Give a time after"):
        call_command("export_league", club.slug, "--since", "2021-01-01", "--until", "2021-01-01")


@pytest.mark.parametrize("batch", [2, 3])
def test_members_are_read_in_batches_and_none_is_lost(club, monkeypatch, batch):
    monkeypatch.setattr("games.stats.batches.INSTANCES_AT_A_TIME", batch)
    club.result("Ada", "Bo", "Cy", "Di")
    assert list(club.column("rank")) == ["Ada", "Bo", "Cy", "Di"]
