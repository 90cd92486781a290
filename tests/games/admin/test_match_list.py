from datetime import UTC, datetime
from urllib.parse import urlencode

import pytest

from games.admin.matches import MatchAdmin
from games.leagues.access import OPERATOR
from games.leagues.adjustments import add_adjustment
from games.models import Match
from games.rules.verify import verify
from tests.games.admin.staff import (
    MATCHES,
    act,
    downloaded,
    league_match,
    listed,
    organiser_of,
    superuser,
    words,
)
from tests.games.leagues.club import A_WEDNESDAY, Club
from tests.games.tournaments.night import Night
from tests.support.factories import LeagueFactory

pytestmark = pytest.mark.django_db


def found(client, query):
    return {str(match.id) for match in listed(client, f"{MATCHES}?{query}")}


def test_matches_are_found_by_their_players_and_by_id(ada, cy):
    with_bo, with_bob = ada.create(), cy.create(seats=[cy.seat, {"guest": "Bob Adams"}])
    admin = superuser()
    assert found(admin, "q=ADA") == {with_bo.id, with_bob.id}
    assert found(admin, "q=bo+cy") == found(admin, f"q={cy.id}") == {with_bob.id}
    assert found(admin, f"q={with_bo.id[:8]}") == {with_bo.id}
    assert found(admin, "q=%25") == set()


def test_matches_are_filtered_by_variant_game_status_and_league(ada):
    league, admin = LeagueFactory(), superuser()
    long, party, ours = ada.create("threes-long"), ada.create("three-man"), league_match(league)
    party.move("finish")
    assert found(admin, "variant=threes-long") == {long.id}
    assert found(admin, "game__exact=three_man") == {party.id}
    assert found(admin, "status__exact=playing") == {long.id, ours.id}
    assert found(admin, f"league__id__exact={league.pk}") == {ours.id}


def test_an_organisers_days_are_those_of_their_league():
    league = LeagueFactory(time_zone="America/New_York")
    table, organiser = league_match(league), organiser_of(league)
    Match.objects.update(played_at=datetime(2025, 3, 5, 2, 30, tzinfo=UTC))
    assert found(organiser, "since=2025-03-04&until=2025-03-05") == {table.id}
    assert found(organiser, "since=2025-03-05&until=") == set()
    assert found(organiser, "until=2025-03-04") == set()
    assert "4 Mar 2025, 21:30 EST" in words(organiser.get(MATCHES))
    assert found(superuser(), "since=2025-03-05") == {table.id}


def test_the_list_and_its_export_have_the_matches_that_the_api_gives_for_a_filter():
    club = Club(time_zone="Asia/Tokyo")
    sam, organiser = club.account("Sam"), organiser_of(club.league)
    night, season = Night(club, "Cy Di", rounds=1), club.season()
    night.play_round()
    club.result("Ada", "Bo")
    club.result("Ada", "Cy", at=A_WEDNESDAY.replace(year=2023))
    for query, count in [
        (f"season={season.slug}", 1),
        (f"tournament={night.id}", 1),
        ("until=2024-03-07", 1),
        ("variant=threes&since=2024-03-07", 2),
        (f"player={club['Cy'].player_id}", 2),
    ]:
        expected = {match["id"] for match in sam.all(f"{club.path}/matches?{query}")}
        assert (found(organiser, query), len(expected)) == (expected, count)
        export = act(organiser, f"{MATCHES}?{query}", "export_json", *expected, select_across=1)
        assert {match["id"] for match in downloaded(export)["matches"]} == expected
    slip = organiser.get(f"{MATCHES}?season=gone&q=Bo", follow=True)
    assert "“season” was left out." in words(slip)
    assert slip.redirect_chain == [(f"{MATCHES}?q=Bo", 302)]


@pytest.mark.parametrize("label", ["Ada (card-7)", "ada (2)", "Ada (3)", "\u2068שרה\u2069 (9)"])
def test_a_search_for_a_members_label_finds_them_and_no_namesake(label):
    club = Club()
    for key, name, reference in [
        ("Ada (card-7)", "Ada", "card-7"),
        ("ada (2)", "Ada", ""),
        ("Ada (3)", "Ada", ""),
        ("\u2068שרה\u2069 (9)", "שרה", "9"),
    ]:
        club.account(name, reference=reference)
        match = club.result(name, "Bo")
        add_adjustment(club[name], 1, A_WEDNESDAY.date(), "Kindness", OPERATOR)
        if key == label:
            theirs, member = {str(match.id)}, club[name]
    organiser, query = organiser_of(club.league), urlencode({"q": label})
    assert found(organiser, query) == theirs
    assert listed(organiser, f"/admin/games/membership/?{query}") == [member]
    log = listed(organiser, f"/admin/games/correction/?{query}")
    assert [line.member for line in log] == [member]
    assert len(found(organiser, "q=bo+ada+(card")) == 1


def test_a_long_list_is_counted_only_a_few_pages_ahead_and_can_be_read_to_its_end(ada, monkeypatch):
    monkeypatch.setattr(MatchAdmin, "list_per_page", 1)
    tables, admin = [ada.create() for _ in range(7)], superuser()
    assert "Select all 5+ matches" in words(admin.get(MATCHES))
    assert "Select all 7 matches" in words(admin.get(f"{MATCHES}?p=5"))
    assert found(admin, "p=7") == {tables[0].id}


def test_an_export_holds_each_selected_match_once_and_verifies(ada, monkeypatch):
    monkeypatch.setattr("games.stats.batches.AT_A_TIME", 2)
    tables = [ada.create(game, seed=1).play_out(most=12) for game in ("threes", "three-man") * 2]
    for table in tables:
        table.move("finish")
    running = ada.create()
    tables.append(ada.create(rules={"target": 1}).play_out())
    Match.objects.update(created_at=datetime(2025, 1, 1, tzinfo=UTC))
    export = downloaded(act(superuser(), MATCHES, "export_json", tables[0].id, select_across=1))
    assert export["matches"] == [
        table.read("/export") for table in sorted([*tables, running], key=lambda table: table.id)
    ]
    assert sum(bool(verify(match)) for match in export["matches"] if match["finished_at"]) == 5


def test_one_leagues_list_has_its_time_zone_and_its_tabs():
    league = LeagueFactory(time_zone="Asia/Tokyo")
    league_match(league)
    Match.objects.update(played_at=datetime(2025, 3, 5, 20, 30, tzinfo=UTC))
    for client in (superuser(), organiser_of(league, LeagueFactory())):
        page = words(client.get(f"{MATCHES}?league__id__exact={league.pk}"))
        assert "6 Mar 2025, 05:30 JST" in page
        assert "Dashboard Nights Record a result Matches Members" in page
