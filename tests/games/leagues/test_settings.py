"""Making and editing leagues and seasons."""

import zoneinfo
from datetime import date

import pytest

from games.leagues.league_settings import create_league, edit_league
from games.leagues.seasons import create_season, delete_season, edit_season
from games.models import League, LeagueChange, Season
from games.models.league import time_zones
from players.core.problems import NotFound
from tests.games.leagues.club import refused_at
from tests.support.factories import OLGA, VariantFactory

SPRING = {"name": "Spring", "starts_on": date(2027, 1, 1), "ends_on": date(2027, 6, 30)}


def test_a_new_league_is_private_and_goes_by_its_slug(db):
    league = create_league("tuesday", OLGA)
    assert (league.name, league.public, league.shows_roster_names) == ("tuesday", False, True)
    for slug in ["tuesday", "", "two words", "x" * 51, "\0"]:
        assert refused_at(create_league, slug, OLGA, name="Tuesday") == "slug"


def test_an_edit_touches_only_what_it_names_and_a_bad_one_nothing(club, open_club):
    own, theirs = VariantFactory(league=club.league), VariantFactory(league=open_club.league)
    for bad, field in [
        ({"name": " "}, "name"),
        ({"name": "a\0"}, "name"),
        ({"name": "x" * 81}, "name"),
        ({"slug": open_club.slug}, "slug"),
        ({"time_zone": "Mars/Olympus"}, "time_zone"),
        ({"weekly_cap": 0}, "weekly_cap"),
        ({"weekly_pair_cap": 10**6}, "weekly_pair_cap"),
        ({"join_code": "AAAAAAAA"}, "join_code"),
        ({"variants": ["threes", theirs.slug]}, "variants/1"),
        ({"variants": [VariantFactory(retired=True)]}, "variants/0"),
    ]:
        assert refused_at(edit_league, club.league, OLGA, public=True, **bad) == field
    League.objects.update(weekly_cap=3)
    for _ in range(2):
        league = edit_league(club.league, OLGA, time_zone="US/Eastern", variants=[own, "threes"])
    assert (league.time_zone, league.weekly_cap, league.public) == ("US/Eastern", 3, False)
    assert league.variants.count() == 2
    assert LeagueChange.objects.count() == 1


def test_every_zone_that_is_offered_or_could_be_stored_loads_with_no_system_files():
    # A zone's name has a capital. Some builds of Python list a stray file among them.
    zones = (name for name in zoneinfo.available_timezones() if name[0].isupper())
    on_this_host = {name for name in zones if "/" in name and name[:4] != "Etc/"}
    offered = {name for name, _ in time_zones()}
    assert {"UTC", "US/Eastern", "Asia/Calcutta", "Europe/Kyiv"} <= offered
    zoneinfo.reset_tzpath([])
    try:
        for name in offered | on_this_host:
            assert zoneinfo.ZoneInfo.no_cache(name).key == name
    finally:
        zoneinfo.reset_tzpath()


def test_a_season_gets_a_free_slug_from_its_name(club):
    made = [
        create_season(club.league, OLGA, name=name, starts_on=day, ends_on=day).slug
        for name, day in [
            (name, date(2027, 1, n)) for n, name in enumerate(["É 1", "e 1", "春"], 1)
        ]
    ]
    assert made == ["e-1", "e-1-2", "season"]


def test_a_season_that_makes_no_sense_is_refused_at_its_field(club):
    club.season()
    spring = create_season(club.league, OLGA, **SPRING)
    autumn = {"name": "Autumn", "starts_on": date(2027, 9, 1), "ends_on": date(2027, 12, 1)}
    for bad, field in [
        ({"ends_on": date(2026, 1, 1)}, "ends_on"),
        ({"ends_on": date.max}, "ends_on"),
        ({"starts_on": date(2024, 6, 30)}, "starts_on"),
        ({"starts_on": None}, "starts_on"),
        ({"slug": "s1"}, "slug"),
        ({"name": "\u2800"}, "name"),
        ({"points": [1, 3]}, "points"),
        ({"points": [1001]}, "points"),
        ({"points": [-1]}, "points"),
        ({"points": [1] * 21}, "points"),
        ({"points": []}, "points"),
        ({"tie_breaks": ["wins", "wins"]}, "tie_breaks"),
        ({"tie_breaks": ["age"]}, "tie_breaks"),
        ({"minimum_matches": -1}, "minimum_matches"),
    ]:
        assert refused_at(create_season, club.league, OLGA, **autumn | bad) == field
        assert refused_at(edit_season, spring, OLGA, **bad) == field
    assert Season.objects.count() == 2


def test_editing_or_deleting_a_season_changes_the_standings_at_once(club):
    season = club.season()
    club.result("Ada", "Bo")
    assert club.column("points")["Ada"] == 3
    edit_season(season, OLGA, points=[10, 5])
    assert club.column("points")["Ada"] == 10
    delete_season(season, OLGA)
    assert club.column("points")["Ada"] == 3
    with pytest.raises(NotFound):
        edit_season(season, OLGA, name="Back")
