from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest

from games.leagues.access import OPERATOR, Actor
from games.leagues.corrections import void
from games.leagues.exports.downloads import Export
from games.leagues.filters import Filter
from games.leagues.members.memberships import add_member
from games.leagues.results import NewResult, record
from games.leagues.standings.table import standings_of
from games.matches.paper_results import SeatResult
from games.models import Match, Variant
from tests.games.imports.results.sheets import imported
from tests.games.leagues.club import A_WEDNESDAY, Club

ZONE = "America/New_York"


def exported(club):
    return b"".join(Export(club.league, "results", Filter()).pieces())


def figures(club):
    return [
        sorted(
            (r.name, r.matches, r.wins, r.points, r.rating)
            for r in standings_of(club.league, Filter(each))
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
    record(club.league, [NewResult(house, sams, A_WEDNESDAY + timedelta(days=200))], OPERATOR)
    for other in ("Bo", "Visitor"):
        friends = [SeatResult(club["Ada"], 1), SeatResult(club[other], 2)]
        record(club.league, [NewResult(house, friends, A_WEDNESDAY, friendly=True)], OPERATOR)
    club.claim(cy, "Ada")
    return club


def test_another_league_with_the_same_seasons_gets_the_same_standings(old):
    new = with_seasons()
    imported(new, exported(old))
    assert figures(new) == figures(old)
    assert sorted(each.name for each in new.league.memberships.all()) == [
        "=Cy",
        "Ada",
        "Bo",
        "Sam",
        "Sam",
    ]
    assert new.league.matches.filter(voided=True).count() == 1
    assert new.league.matches.filter(ranked=False).count() == 1
    assert b",7.33," in exported(new)

    old.result("Bo", "Ada")
    results = [SeatResult(old["Sam"], 1), SeatResult(old["Other Sam"], 2)]
    record(
        old.league, [NewResult(Variant.objects.get(slug="threes"), results, A_WEDNESDAY)], OPERATOR
    )
    assert imported(new, exported(old)).summary == "2 matches added, 7 already there, 0 new members"
    assert figures(new) == figures(old)


def test_the_turns_behind_a_mean_come_along_and_so_does_a_variant_that_is_added_first(db):
    old, new = Club(), Club()
    theirs = Variant.objects.create(slug="house", name="House", game="threes", league=old.league)
    ours = Variant.objects.create(slug="ours", name="House", game="threes", league=new.league)
    for total, turns in ((24, 4), (12, 1)):
        seats = [SeatResult(old["Ada"], 1, total, turns), SeatResult(old["Bo"], 2)]
        record(old.league, [NewResult(theirs, seats, A_WEDNESDAY)], OPERATOR)
    imported(new, exported(old))
    assert new.column("mean_total") == old.column("mean_total") == {"Ada": 7.2, "Bo": None}
    assert {match.variant for match in new.league.matches.all()} == {ours}


def test_a_leagues_own_export_adds_nothing_to_it(old):
    before = Match.objects.count()
    assert (imported(old, exported(old)).added, Match.objects.count()) == (0, before)


def test_times_and_references_come_along_to_a_league_in_another_zone(db):
    old, new = Club(time_zone=ZONE), Club(time_zone="Asia/Tokyo")
    old.members["Sam"] = add_member(old.league, "Sam", reference="007", by=OPERATOR)
    here = add_member(new.league, "Samuel", reference="7", by=OPERATOR)
    # New York's clocks show half past one twice that night.
    times = [datetime(2024, 11, 3, hour, 30, 15, tzinfo=UTC) for hour in (5, 6)]
    for at in times:
        old.result("Sam", "Bo", at=at)
    for league, at_home in ((new, False), (Club(time_zone=ZONE), True)):
        assert imported(league, exported(old)).added == 2
        assert sorted(league.league.matches.values_list("played_at", flat=True)) == times
        assert league.league.memberships.filter(reference="007").exists() == at_home
    assert here.seats.count() == 2


def test_an_export_of_release_1_1_gives_the_leagues_names(club):
    match, seats = uuid4(), [("dicey", 1, "Ada"), ("Bo", 2, "Bo")]
    lines = [f"2024-03-06 20:00,{n},{place},{match},{uuid4()},{ours}" for n, place, ours in seats]
    imported(club, "\n".join(["played_at,name,place,match_id,player_id,league_name", *lines]))
    assert club.column("wins") == {"Ada": 1, "Bo": 0}
