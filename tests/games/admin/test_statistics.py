"""The Statistics tab, a member's page, the downloads, and the public page of records."""

import html
import re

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
        ("variant=threes&since=2024-03-01&until=2024-03-02", b"Ada"),
    ]:
        page = organiser.get(f"{club.home}/statistics/?{query}")
        for label, part in [
            ("Turns (CSV)", "turns.csv"),
            ("Turns (JSON Lines)", "turns.jsonl"),
            ("Standings (CSV)", "standings.csv"),
            ("Results (CSV)", "results.csv"),
            ("Everything (JSON)", "export"),
            ("Statistics (JSON)", "stats"),
        ]:
            body = body_of(organiser.get(link(page, label)))
            assert body == club.sam.get(f"{club.path}/{part}?{query}").getvalue()
        assert [name for name in (b"Ada", b"Cy") if name in body] == [player]


def test_the_dashboard_says_how_it_is_narrowed_and_a_slip_in_the_days_leads_back(club):
    organiser = organiser_of(club.league)
    page = organiser.get(f"{club.home}/statistics/?season={club.spring.slug}&since=2024-03-05")
    dashboard = organiser.get(link(page, "Standings"))
    assert "Only matches from 5 March 2024." in words(dashboard)
    assert [row.matches for row in dashboard.context["standings"]] == [1, 1]
    assert "Only matches" not in words(organiser.get(f"{club.home}/dashboard/"))
    slip = organiser.get(f"{link(dashboard, 'Change')}&until=2024-03-01", follow=True)
    assert "the earlier one first" in words(slip)
    assert slip.context["chosen"] == f"season={club.spring.slug}"


def test_a_member_has_one_mean_total_on_every_page(club):
    club.result("Ada", "Cy", Ada=5)
    organiser = organiser_of(club.league)
    page = organiser.get(f"{club.home}/statistics/")
    assert "Ada 3 2 7.50" in words(page)
    assert "Mean total 7.50" in words(organiser.get(link(page, "Ada")))
    assert " 7.50 " in words(organiser.get(f"{club.home}/dashboard/"))


def test_nothing_of_another_league_is_reached_through_ones_own(club):
    other = Club()
    rival, night = organiser_of(other.league), Night(club, "Cy Di", rounds=1)
    for path in (
        f"member-statistics/?player={club['Ada'].player_id}",
        "member-statistics/?player=x",
        "export/?as=pdf",
    ):
        assert rival.get(f"/admin/games/league/{other.league.id}/{path}").status_code == 404
    page = rival.get(
        f"/admin/games/league/{other.league.id}/statistics/?tournament={night.id}", follow=True
    )
    assert "This league has no tournament with that id." in words(page)
    assert "Tonight" not in page.text


@pytest.mark.parametrize("page", ["dashboard", "statistics", "export"])
@pytest.mark.parametrize(
    "query",
    ["from=2024-03-05", "tournament=x", "season=gone", "variant=threes&variant=threes-long"],
)
def test_no_parameter_is_passed_over_in_silence(club, page, query):
    answer = organiser_of(club.league).get(f"{club.home}/{page}/?{query}", follow=True)
    assert f"“{query.partition('=')[0]}” was left out." in words(answer)


def test_the_season_goes_along_from_tab_to_tab_and_follows_a_saved_result(club):
    organiser = organiser_of(club.league)

    def tab(page, label):
        return organiser.get(
            html.unescape(
                re.findall(
                    rf'href="([^"]*)"[^>]*>{label}<', page.text.partition('"league-tabs"')[2]
                )[0]
            )
        )

    page = organiser.get(f"{club.home}/dashboard/?season={club.spring.slug}")
    for label in ("Statistics", "Matches", "Dashboard"):
        page = tab(page, label)
        assert page.context["season"] == club.spring
    result = {"day": "2024-04-02", "variant": "threes", "place_1": 1, "place_2": 2}
    result |= {"member_1": club["Ada"].id, "member_2": club["Sam"].id}
    page = organiser.post(f"{club.home}/result/", result, follow=True)
    assert tab(page, "Dashboard").context["season"] == club.spring
    page = organiser.post(f"{club.home}/result/", result | {"_done": "Save"}, follow=True)
    assert (page.context["tab"], page.context["season"]) == ("Dashboard", club.spring)


def test_only_a_public_league_shows_its_records_to_anyone(club, client):
    path = link(client.get(f"/leagues/{club.slug}/"), "Records")
    page = client.get(path)
    assert f"Most perfect zeros {MARKUP} (1) 1 turn with a total of 0" in words(page)
    assert "At a table of 2: who took the mark" in words(page)
    assert "card-77" not in page.text
    edit_league(club.league, OLGA, public=False)
    assert client.get(path).status_code == 404
