from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games.leagues import results as service
from games.leagues.access import OPERATOR
from games.leagues.corrections import void
from games.leagues.members.memberships import suspend
from games.leagues.members.merges import merge, unmerge
from games.leagues.result_seats import results_in
from games.leagues.results import Importing, NewResult, twins_of
from games.matches.paper_results import SeatResult
from games.models import Event, Match, Variant
from games.privacy.erasure import erase
from tests.games.leagues.club import A_WEDNESDAY, Club, refused_at
from tests.support.factories import OLGA

DAY = date(2024, 7, 3)


def record(club, results, by=OLGA, variant="threes", **more):
    result = NewResult(Variant.objects.get(slug=variant), results, **more)
    return service.record(club.league, [result], by)[0]


def test_only_the_order_of_places_matters(club):
    results = [
        SeatResult(club[name], place) for name, place in zip("ABCD", [2, 5, 5, 6], strict=True)
    ]
    assert [each.place for each in results_in(record(club, results).match)] == [1, 2, 2, 4]


def test_a_days_results_follow_one_another_from_its_noon(db):
    club = Club(time_zone="Europe/London")
    times = [record(club, club.seats("A", "B"), played_at=DAY).match.played_at for _ in range(2)]
    assert times == [datetime(2024, 7, 3, 11, 0, second, tzinfo=UTC) for second in range(2)]
    began = timezone.now()
    for given in [None, timezone.localdate(timezone=club.league.zone)]:
        match = record(club, club.seats("A", "B"), played_at=given).match
        assert began <= match.played_at <= timezone.now()


def test_a_scorekeeper_hosts_the_friendly_that_they_record(club):
    sam = club.actor("Sam", role="scorekeeper")
    match = record(club, club.seats("A", "B"), sam, friendly=True, reference="#dice").match
    assert (match.host_id, match.reference, match.ranked) == (sam.player_id, "#dice", False)
    assert "friendly" in match.unranked_reason
    assert club.column("wins") == {}


def test_a_total_says_how_many_turns_it_covers_and_one_by_default(club):
    several = [SeatResult(club["A"], 1, 31, 5), SeatResult(club["B"], 2, 30)]
    match = record(club, several).match
    assert results_in(match) == several
    single = record(club, club.seats("A", "B")).match
    assert not Event.objects.get(match=single, type="reported").data.get("turns")


def test_a_result_that_makes_no_sense_is_refused_at_its_field(club):
    ada, bo = club.seats("Ada", "Bo")
    suspend(club["Suspended"], by=OPERATOR)
    erase(club["Erased"].player_id)
    for second, field in [
        ({"total": 31}, "results/1/total"),
        ({"total": 61, "turns": 2}, "results/1/total"),
        ({"total": -1}, "results/1/total"),
        ({"turns": 2}, "results/1/total"),
        ({"total": 5, "turns": 0}, "results/1/turns"),
        ({"total": 5, "turns": 201}, "results/1/turns"),
        ({"place": 0}, "results/1/place"),
        ({"place": 1}, "results"),
        ({"member": ada.member}, "results/1/player"),
        ({"member": club["Suspended"]}, "results/1/player"),
        ({"member": club["Erased"]}, "results/1/player"),
        ({"member": Club()["Outsider"]}, "results/1/player"),
    ]:
        assert refused_at(record, club, [ada, replace(bo, **second)]) == field
    for results in [[], [ada]]:
        assert refused_at(record, club, results) == "results"
    for when in [
        date.min,
        date.max,
        datetime.min.replace(tzinfo=UTC),
        timezone.now() + timedelta(1),
    ]:
        assert refused_at(record, club, [ada, bo], played_at=when) == "played_at"
    for reference in ["x" * 201, "\0"]:
        assert refused_at(record, club, [ada, bo], reference=reference) == "reference"
    assert refused_at(record, club, [ada, bo], variant="three-man") == "results"
    assert not Match.objects.exists()


@pytest.mark.parametrize("when", [None, DAY])
def test_a_forms_key_stops_a_repeat_and_nothing_else(club, when):
    seats = club.seats("A", "B")
    first, again = (record(club, seats, key="one", played_at=when) for _ in range(2))
    assert (first.is_new, again.is_new, again.match) == (True, False, first.match)
    assert record(club, seats, key="two", played_at=when).is_new
    assert record(club, [replace(seats[0], total=4), seats[1]], key="one", played_at=when).is_new


def test_twins_stand_on_one_day_with_the_same_players_in_the_same_places(db):
    club = Club(time_zone="America/Los_Angeles")
    twin = club.result("A", "B", at=A_WEDNESDAY + timedelta(hours=11))
    club.result("A", "B", at=A_WEDNESDAY + timedelta(hours=12))
    void(club.result("A", "B"), "Wrong", OLGA)
    for others in ["BA", "AC", "ABC"]:
        club.result(*others)
    recorded = record(club, club.seats("A", "B"), played_at=A_WEDNESDAY)
    assert recorded.twins == twins_of(recorded.match) == [twin.id]


def test_many_results_are_judged_in_order_and_recorded_whole_or_not_at_all(db):
    club, threes = Club(weekly_cap=2), Variant.objects.get(slug="threes")
    three = [NewResult(threes, club.seats("A", "B"), A_WEDNESDAY) for _ in range(3)]
    bad = NewResult(threes, club.seats("A"))
    assert refused_at(service.record, club.league, [*three, bad], OLGA) == "results"
    recorded = service.record(club.league, three, OLGA)
    assert [each.match.ranked for each in recorded] == [True, True, False]
    assert recorded[0].twins == [each.id for each in three[1:]]
    assert club.league.matches.count() == 3


def test_an_import_seats_past_members_and_no_cap_holds_it_back(db):
    club, threes = Club(weekly_cap=1), Variant.objects.get(slug="threes")
    merge(club["Gil"], club["Gill"], OLGA)
    suspend(club["Bo"], OLGA)
    Variant.objects.update(retired=True)
    history = [NewResult(threes, club.seats("Gil", "Bo"), A_WEDNESDAY) for _ in range(3)]
    service.record(club.league, history, OLGA, Importing())
    assert club.column("wins") == {"Gill": 3, "Bo": 0}
    unmerge(club["Gil"], OLGA)
    assert club.column("wins") == {"Gil": 3, "Bo": 0}
