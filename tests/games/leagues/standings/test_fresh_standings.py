"""Standings are cached, and every change shows at once all the same."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.leagues.access import OPERATOR, Actor
from games.leagues.league_settings import edit_league
from games.leagues.members.memberships import forget_member, rename_member
from games.leagues.members.merges import merge
from games.leagues.seasons import edit_season
from games.models import League, LeagueChange
from tests.support.api import ok


def statements(client, path):
    with CaptureQueriesContext(connection) as queries:
        ok(client.get(path))
    return [query["sql"] or "" for query in queries]


def test_a_second_reading_reads_no_match(open_club, anyone):
    open_club.result("Ada", "Bo")
    path = f"{open_club.path}/standings"
    assert "games_match" in "".join(statements(anyone, path))
    assert "games_match" not in "".join(statements(anyone, path))


def test_a_list_takes_as_many_statements_however_long_it_is(open_club):
    ada = open_club.account("Ada")

    def counts():
        paths = [f"{open_club.path}/{part}" for part in ["members", "standings", "matches", ""]]
        return [len(statements(ada, path)) for path in [*paths, "/leagues"]]

    open_club.season()
    open_club.result("Ada", "Bo")
    few = counts()
    open_club.season("2025-01-01", "2025-02-01")
    for name in "CDEF":
        open_club.result("Ada", name)
        League.objects.create(slug=name, name=name, public=True)
    assert counts() == few


def test_a_rename_shows_at_once(club):
    ada = club.account("Ada")
    club.result("Ada", "Bo")
    assert list(club.column("rank")) == ["Ada", "Bo"]
    ok(ada.request("PATCH", "/players/me", {"name": "Augusta"}))
    rename_member(club["Bo"], "Boris", by=OPERATOR)
    rename_member(club["Ada"], "Not the organiser's to change", by=OPERATOR)
    assert list(club.column("rank")) == ["Augusta", "Boris"]


def test_editing_a_season_or_the_time_zone_shows_at_once(club):
    season = club.season(ends_on="2024-03-06")
    club.result("Ada", "Bo")
    assert club.column("points", season) == club.column("points") == {"Ada": 3, "Bo": 1}
    edit_season(season, OPERATOR, points=[5])
    assert club.column("points", season) == club.column("points") == {"Ada": 5, "Bo": 0}
    season.league = edit_league(club.league, OPERATOR, time_zone="Asia/Tokyo")
    assert club.column("points", season) == {}


def test_saving_a_league_that_was_read_earlier_brings_no_old_table_back(club):
    assert club.column("wins") == {}
    club.result("Ada", "Bo")
    club.league.save()
    assert club.column("wins") == {"Ada": 1, "Bo": 0}


def test_forgetting_a_member_drops_the_names_that_the_organiser_had(club):
    ada = club.account("Ada", reference="17", roster_name="Ada Lovelace")
    merge(club["A. Lovelace"], club["Ada"], Actor.operator("organiser"))
    forget_member(ada.id)
    kept = club.league.memberships.values_list("roster_name", "reference", "player__name")
    assert sorted(kept) == [("", "", "Ada"), ("", "", "Former member")]


def test_renaming_oneself_again_and_again_leaves_one_row_and_nothing_in_the_feed(club):
    ada, rows = club.account("Ada"), LeagueChange._base_manager.filter(type="renamed")
    ok(ada.request("PATCH", "/players/me", {"name": "Ada"}))
    assert rows.count() == 0
    for name in "ABA":
        ok(ada.request("PATCH", "/players/me", {"name": name}))
    assert (rows.count(), ada.all(f"{club.path}/changes")) == (1, [])
