"""Which of a league's matches count, and who may do what in them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.matches.lobby import start
from games.matches.paper_results import SeatResult
from games.models import Variant
from players.core.problems import Invalid
from tests.games.leagues.club import A_WEDNESDAY, Club, paper_result
from tests.support.api import pointers, refusal
from tests.support.factories import VariantFactory


def test_a_match_that_will_not_count_says_why_when_it_is_created(club):
    ada, bo = club.account("Ada"), club.account("Bo")
    for other, fields, why in [
        ({"guest": "Gus"}, {}, "guest"),
        ({"bot": "easy"}, {}, "bot"),
        (bo, {"real_dice": True}, "real dice"),
        (bo, {"variant": "three-man"}, "no winner"),
    ]:
        match = club.create(ada, ada, other, **fields).match
        assert not match["ranked"]
        assert why in match["unranked_reason"]
    assert club.create(ada, ada, bo).match["ranked"]


def test_a_league_can_rank_only_its_scorekeepers_matches(db):
    club = Club(scorekeepers_only=True)
    ada, bo, sam = club.account("Ada"), club.account("Bo"), club.account("Sam", role="scorekeeper")
    assert not club.start(ada, bo).move("leave", bo)["ranked"]
    assert club.create(sam, ada, bo).move("leave", seat=0)["ranked"]
    assert club.column("wins") == {"Bo": 1, "Ada": 0}


def test_a_loss_cannot_be_called_off_by_anyone_at_the_table(club):
    ada, sam = club.account("Ada"), club.account("Sam", role="scorekeeper")
    for table in [club.start(ada, sam), club.create(sam, ada, sam)]:
        for client in [ada, sam]:
            assert refusal(table.send("finish", client)) == (403, "forbidden")
    neutral = club.account("Neutral", role="scorekeeper")
    assert table.move("finish", neutral)["status"] == "abandoned"


def test_a_scorekeeper_moves_for_members_only_in_a_match_that_they_host(club):
    ada, bo, sam = club.account("Ada"), club.account("Bo"), club.account("Sam", role="scorekeeper")
    assert refusal(club.start(ada, bo).send("roll", sam)) == (403, "forbidden")


def test_the_server_draws_the_seats_unless_a_scorekeeper_hosts(club, monkeypatch):
    monkeypatch.setattr(start.secrets.SystemRandom, "shuffle", lambda _, seats: seats.reverse())
    ada, bo, sam = club.account("Ada"), club.account("Bo"), club.account("Sam", role="scorekeeper")
    for table, first in [(club.start(ada, bo), "Bo"), (club.create(sam, ada, bo), "Ada")]:
        assert table.read()["seats"][0]["player"]["name"] == first


def test_a_dated_match_with_real_dice_counts_its_turns_but_not_those_taken_back(club):
    sam, season = club.account("Sam", role="scorekeeper"), club.season()
    table = club.create(sam, "Ada", "Bo", real_dice=True, played_at=A_WEDNESDAY.isoformat())
    table.turn(6, 6, 6, 6, 5)
    table.move("undo")
    table.move("undo")
    table.turn(3, 3, 3, 1, 1)
    table.turn(3, 3, 3, 2, 5)
    table.move("leave", seat=1)
    assert club.column("mean_total", season) == {"Ada": 2, "Bo": 7}


def test_only_members_start_or_sit_and_only_in_the_leagues_variants(open_club, cy):
    ada, house = open_club.account("Ada"), VariantFactory(league=open_club.league)
    body = {"variant": "threes", "league": open_club.slug, "seats": [ada.seat, cy.seat]}
    assert refusal(cy.post("/matches", body)) == (403, "forbidden")
    assert pointers(ada.post("/matches", body)) == ["#/seats/1/player"]
    table = open_club.create(ada, ada, {"open": True})
    assert refusal(table.send("join", cy, code=table.join_code)) == (403, "forbidden")
    open_club.league.variants.add(house)
    assert pointers(ada.post("/matches", body)) == ["#/variant"]


def test_a_result_from_paper_is_checked(club, open_club):
    threes, ada, bo = Variant.objects.get(slug="threes"), SeatResult(club["Ada"], 1), club["Bo"]
    for other, variant, played_at, fault in [
        (SeatResult(open_club["Bo"], 2), threes, A_WEDNESDAY, "active member"),
        (SeatResult(club["Ada"], 2), threes, A_WEDNESDAY, "in this result already"),
        (SeatResult(bo, 1), threes, A_WEDNESDAY, "one winner"),
        (SeatResult(bo, 2, 31), threes, A_WEDNESDAY, "0 to 30"),
        (SeatResult(bo, 2), threes, timezone.now() + timedelta(days=1), "in the past"),
        (SeatResult(bo, 2), VariantFactory(league=open_club.league), A_WEDNESDAY, "plays only"),
        (SeatResult(bo, 2), Variant.objects.get(slug="three-man"), A_WEDNESDAY, "no winner"),
    ]:
        with pytest.raises(Invalid, match=fault):
            paper_result(club.league, variant, [ada, other], played_at)
    assert not club.league.matches.exists()
