"""What the screen shows, and what its stream sends."""

from datetime import timedelta
from unittest.mock import patch

import pytest
import segno
from django.utils import timezone

from games.leagues.access import OPERATOR
from games.leagues.league_settings import edit_league
from games.leagues.sharing_keys import Opens, renew_sharing_key, sharing_key
from games.live.screen_stream import ScreenStream
from games.live.stream import Ended
from games.models import Tournament
from games.pages.programme import tonight
from games.tournaments.lifecycle import finish
from games.tournaments.table_results import record_table_result
from tests.games.admin.staff import words
from tests.games.admin.tournaments.staged import StagedNight
from tests.games.leagues.club import Club
from tests.support.api import Table, ok
from tests.support.streams import frames_in

pytestmark = pytest.mark.django_db


def test_tonights_is_the_one_being_played_and_not_next_weeks():
    club, now = Club(), timezone.now()
    StagedNight(club, name="Next week", starts_at=now + timedelta(days=7))
    assert tonight(club.league) is None
    cup = StagedNight(club, "Ada", "Bo", name="A slow cup")
    cup.start()
    cup.tournament.drawn.update(started_at=now - timedelta(days=3))
    assert tonight(club.league).id == cup.id
    night = StagedNight(club, "Ada", "Bo", rounds=1)
    assert tonight(club.league).id == night.id
    night.play()
    assert tonight(club.league).id == night.id
    Tournament.objects.filter(id=night.id).update(finished_at=now - timedelta(hours=7))
    assert tonight(club.league).id == cup.id
    cup.start()
    StagedNight(club, name="Made meanwhile")
    assert tonight(club.league).id == cup.id


def test_it_shows_a_plain_link_to_check_in_and_no_draft(client):
    club = Club()
    night, key = StagedNight(club, "Bo", "Ada"), sharing_key(club.league, Opens.SCREEN, OPERATOR)
    night.draw()
    page = client.get(f"{club.path}/screen/", {"key": key, "tournament": "junk"})
    assert "2 checked in Ada Bo" in words(page)
    assert "Table 1" not in words(page)
    link = f"http://testserver/play/#/tournament/{night.id}?league={club.slug}"
    drawn = segno.make_qr(link, error="l").svg_inline(omitsize=True, light="#fff", border=4)
    assert drawn in page.text


def test_it_can_be_held_to_one_of_its_own_leagues_nights(client):
    club, elsewhere = Club(public=True), StagedNight(Club(), name="Elsewhere")
    first, _ = StagedNight(club, name="First"), StagedNight(club, name="Second")
    for night, shown in (first, "First"), (elsewhere, "Second"):
        page = client.get(f"{club.path}/screen/", {"tournament": night.id})
        assert f"{shown} Checking in" in words(page)


def test_a_new_round_takes_turns_with_the_tables_still_out_from_the_last(client):
    club = Club(public=True)
    night = StagedNight(club, "Ada", "Bo", "Cy", "Di", table_size=2)
    done, _ = night.tables(night.start())
    record_table_result(done, club.seats(*night.seating(1)[0]), OPERATOR)
    night.start()
    night.start()
    shown = words(client.get(f"{club.path}/screen/"))
    assert "Round 2 of 3 2 tables to finish Round 1 of 3 1 table to finish" in shown
    first, second, late = map(" ".join, [*night.seating(2), night.seating(1)[1]])
    assert f"Table 1 {first} Table 2 {second} 1 of 2 Table 2 {late} 2 of 2 Tonight" in shown


def test_the_season_has_the_side_to_itself_until_tonight_has_a_result(client):
    club = Club(public=True)
    club.result("Ada", "Bo")
    night = StagedNight(club, "Ada", "Bo")
    night.start()
    assert "Tonight" not in words(client.get(f"{club.path}/screen/"))
    night.play()
    assert "Tonight 1 Ada 3 2 Bo 1 1 of 2 All time" in words(client.get(f"{club.path}/screen/"))


def test_a_second_screen_is_not_drawn_again_until_something_changes(client):
    club = Club(public=True)
    ada, path = club.account("Ada"), f"{club.path}/screen/"
    night = StagedNight(club, "Ada")
    with patch("django.utils.timezone.now", return_value=timezone.now()):
        assert [bool(client.get(path).templates) for _ in range(2)] == [True, False]
        night.enter("Bo")
        assert "Ada Bo" in words(client.get(path))
        ok(ada.request("PATCH", "/players/me", {"name": "Adele"}))
        assert "Adele Bo" in words(client.get(path))


def test_the_stream_sends_changes_and_scores_that_have_changed():
    club = Club(public=True)
    keeper, night = club.account("Keeper", role="scorekeeper"), StagedNight(club, "Ada", "Bo")
    (table,) = night.tables(night.start())
    stream = ScreenStream(club.league.id, "")
    stream.begin(None)
    assert [(frame.name, frame.data) for frame in frames_in(stream.opening())] == [("scores", {})]
    match = Table(
        keeper, ok(keeper.post("/matches", {"table": str(table.id), "real_dice": True}), 201)
    )
    match.turn(3, 3, 1, 2, 6)
    stream.look_again()
    *changes, scores = frames_in(stream.news())
    assert {change.data["type"] for change in changes} == {"tournament"}
    seats = [scores.data[match.id]["players"][str(id)] for id in table.player_ids()]
    assert [(seat["total"], seat["to_play"]) for seat in seats] == [(9, False), (None, True)]
    assert frames_in(stream.news()) == []


@pytest.mark.parametrize("public", [True, False])
def test_the_stream_ends_when_its_key_no_longer_opens_the_screen(public):
    league = Club(public=public).league
    stream = ScreenStream(league.id, "" if public else sharing_key(league, Opens.SCREEN, OPERATOR))
    stream.begin(None)
    renew_sharing_key(league, Opens.PAGES, OPERATOR)
    stream.look_again()
    assert frames_in(stream.news())[0].name == "change"
    if public:
        edit_league(league, OPERATOR, public=False)
    else:
        renew_sharing_key(league, Opens.SCREEN, OPERATOR)
    stream.look_again()
    with pytest.raises(Ended):
        next(stream.news())


def test_the_finalists_keep_their_order_and_the_winner_is_not_among_the_runners_up(client):
    club = Club(public=True)
    night = StagedNight(club, "Ada", "Bo", "Cy", "Di", rounds=1, cut=4, points=[4, 3, 2, 1])
    night.play(), night.start()
    assert "Tonight 1 Ada 4 2 Bo 3 3 Cy 2 4 Di 1" in words(client.get(f"{club.path}/screen/"))
    finish(night.tournament, OPERATOR)
    assert "The winner Ada 2 Bo 3 Cy 4 Di Tonight" in words(client.get(f"{club.path}/screen/"))
