"""The Statistics tab, a member's page, the downloads, and the public page of records."""

import pytest

from games.leagues.access import OPERATOR
from games.leagues.league_settings import edit_league
from games.leagues.members.memberships import add_member
from tests.games.admin.staff import link, organiser_of, words
from tests.games.leagues.club import A_WEDNESDAY, Club, body_of
from tests.games.leagues.statistics.test_routes import duel
from tests.games.tournaments.night import Night
from tests.support.factories import OLGA

MARKUP = "<b>Bo</b>"


@pytest.fixture
def club(db):
    club = Club(public=True)
    club.members[MARKUP] = add_member(club.league, MARKUP, reference="card-77", by=OPERATOR)
    add_member(club.league, MARKUP, reference="card-78", by=OPERATOR)
    club.sam, club.spring = club.account("Sam", role="scorekeeper"), club.season()
    club.result("Ada", MARKUP, at=A_WEDNESDAY.replace(day=1))
    duel(club, club.sam, MARKUP, "Ada", played_at=A_WEDNESDAY.isoformat())
    club.home = f"/admin/games/league/{club.league.id}"
    return club


def test_an_organiser_goes_from_the_records_to_a_member_and_their_match(club):
    organiser = organiser_of(club.league)
    page = organiser.get(link(organiser.get(f"{club.home}/dashboard/"), "Statistics"))
    assert f"Best turn {MARKUP} (card-77) A total of 0 The match of 6 Mar 2024" in words(page)
    assert "Beat Ada, who was rated" in words(page)
    assert MARKUP not in page.text
    assert organiser.get(link(page, "The match of 6 Mar 2024")).status_code == 200

    member = organiser.get(link(page, "Ada"))
    assert member.text.count('<svg class="chart"') == 3
    assert "0 1 2 3 4 0 5 10 15" in words(member)
    for said in ("Played 2 Won 1", "2: 6 Mar 2024 2 of 2", f"{MARKUP} (card-77) 1 1 0", " 10 1 0."):
        assert said in words(member)
    assert organiser.get(link(member, "All their matches")).status_code == 200
    idle = organiser.get(f"{club.home}/member-statistics/?player={club.sam.id}")
    assert "no match that counts" in words(idle)


def test_the_downloads_are_of_the_season_or_the_night_that_is_shown(club):
    organiser, night = organiser_of(club.league), Night(club, "Cy Di", rounds=1)
    night.play_round()
    for query, player in [
        (f"season={club.spring.slug}", b"Ada"),
        (f"tournament={night.id}", b"Cy"),
    ]:
        page = organiser.get(f"{club.home}/statistics/?{query}")
        for label, part in [
            ("Turns (CSV)", "turns.csv"),
            ("Turns (JSON Lines)", "turns.jsonl"),
            ("Statistics (JSON)", "stats"),
        ]:
            body = body_of(organiser.get(link(page, label)))
            assert body == club.sam.get(f"{club.path}/{part}?{query}").getvalue()
        assert [name for name in (b"Ada", b"Cy") if name in body] == [player]


def test_nothing_of_another_league_is_reached_through_ones_own(club):
    other = Club()
    rival, night = organiser_of(other.league), Night(club, "Cy Di", rounds=1)
    for path in (
        f"member-statistics/?player={club['Ada'].player_id}",
        "member-statistics/?player=x",
        f"statistics/?tournament={night.id}",
        "export/?tournament=x",
        "export/?as=pdf",
    ):
        assert rival.get(f"/admin/games/league/{other.league.id}/{path}").status_code == 404


def test_only_a_public_league_shows_its_records_to_anyone(club, client):
    path = link(client.get(f"/leagues/{club.slug}/"), "Records")
    page = client.get(path)
    assert f"Most perfect zeros {MARKUP} (1) 1 turn with a total of 0" in words(page)
    assert "At a table of 2: who took the mark" in words(page)
    assert "card-77" not in page.text
    edit_league(club.league, OLGA, public=False)
    assert client.get(path).status_code == 404
