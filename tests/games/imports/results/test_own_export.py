from datetime import UTC, datetime, timedelta

import pytest

from games.leagues.access import OPERATOR, Actor
from games.leagues.exports.downloads import Export
from games.leagues.members.memberships import add_member
from games.leagues.results import void
from games.leagues.standings.table import standings
from games.matches.paper_results import SeatResult, report_result
from games.models import Match, Variant
from tests.games.imports.results.sheets import imported
from tests.games.leagues.club import A_WEDNESDAY, Club

ZONE = "America/New_York"


def exported(club):
    return b"".join(Export(club.league, None, "results").pieces())


def figures(club):
    return [
        sorted(
            (r.name, r.matches, r.wins, r.points, r.rating) for r in standings(club.league, each)
        )
        for each in [None, *club.league.seasons.order_by("starts_on")]
    ]


def with_seasons():
    club = Club(time_zone=ZONE)
    club.season("2024-01-01", "2024-06-30")
    club.season("2024-07-01", "2024-12-31")
    return club


@pytest.fixture
def old(db, cy):
    club = with_seasons()
    club.members["Other Sam"] = add_member(club.league, "Sam", reference="2", by=OPERATOR)
    club.result("Ada", "Bo =Cy", "Sam", Ada=3)
    club.result("Bo", "Ada")
    club.result("Bo", "Ada")
    # It is still June in New York.
    club.result("Sam", "Bo", at=datetime(2024, 7, 1, 2, tzinfo=UTC))
    void(club.result("=Cy", "Ada"), "Never played", Actor.operator("organiser"))
    house = Variant.objects.create(slug="house", name="House", game="threes", league=club.league)
    sams = [SeatResult(club["Other Sam"], 1, 22, 3), SeatResult(club["Sam"], 2)]
    report_result(club.league, house, sams, A_WEDNESDAY + timedelta(days=200))
    for other in ("Bo", "Visitor"):
        friends = [SeatResult(club["Ada"], 1), SeatResult(club[other], 2)]
        report_result(club.league, house, friends, A_WEDNESDAY, friendly=True)
    club.claim(cy, "Ada")
    return club


def test_another_league_with_the_same_seasons_gets_the_same_standings(old):
    new = with_seasons()
    report = imported(new, exported(old))
    assert figures(new) == figures(old)
    assert sorted(each.name for each in report.members) == ["=Cy", "Ada", "Bo", "Sam", "Sam"]
    assert new.league.matches.filter(voided=True).count() == 1
    assert new.league.matches.filter(ranked=False).count() == 1
    assert b",7.33," in exported(new)

    old.result("Bo", "Ada")
    results = [SeatResult(old["Sam"], 1), SeatResult(old["Other Sam"], 2)]
    report_result(old.league, Variant.objects.get(slug="threes"), results, A_WEDNESDAY)
    assert imported(new, exported(old)).summary == "2 matches added, 7 already there, 0 new members"
    assert figures(new) == figures(old)


def test_a_leagues_own_export_adds_nothing_to_it(old):
    before = Match.objects.count()
    assert (imported(old, exported(old)).added, Match.objects.count()) == (0, before)
