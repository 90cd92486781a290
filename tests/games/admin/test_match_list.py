from datetime import UTC, datetime

import pytest

from games.admin.matches.screen import MatchAdmin
from games.models import Match, Variant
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
    assert found(admin, f"variant__id__exact={Variant.objects.get(slug='threes-long').pk}") == {
        long.id
    }
    assert found(admin, "game__exact=three_man") == {party.id}
    assert found(admin, "status__exact=playing") == {long.id, ours.id}
    assert found(admin, f"league__id__exact={league.pk}") == {ours.id}


def test_an_organisers_days_are_those_of_their_league():
    league = LeagueFactory(time_zone="America/New_York")
    table, organiser = league_match(league), organiser_of(league)
    Match.objects.update(played_at=datetime(2025, 3, 5, 2, 30, tzinfo=UTC))
    assert found(organiser, "from=2025-03-04&to=2025-03-04") == {table.id}
    assert found(organiser, "from=2025-03-05&to=") == found(organiser, "to=2025-03-03") == set()
    assert "4 Mar 2025, 21:30 EST" in words(organiser.get(MATCHES))
    assert found(superuser(), "from=2025-03-05") == {table.id}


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
