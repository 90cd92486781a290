import json

import jsonschema
import pytest
from django.core.management import CommandError, call_command

from games.leagues import demo
from games.models import Event
from games.rules.verify import verify
from players.models import Token
from tests.games.leagues.club import Club, body_of
from tests.support.api import ok


def test_the_demo_plays_a_public_season_once(anyone):
    call_command("demo")
    events = Event.objects.count()
    call_command("demo")
    assert Event.objects.count() == events
    assert not Token.objects.exists()

    season = ok(anyone.get("/leagues/demo"))["current_season"]
    export = json.loads(body_of(anyone.get(f"/leagues/demo/export?season={season}")))
    assert sum(match["ranked"] for match in export["matches"]) >= 40
    assert sum(verify(match).events for match in export["matches"]) == events
    assert sum(row["wins"] for row in export["standings"]) == len(export["matches"])

    night, cup = anyone.all("/leagues/demo/tournaments")
    assert (cup["status"], len(cup["winners"]), night["status"]) == ("finished", 1, "running")
    rounds = anyone.all(f"/tournaments/{night['id']}/rounds")
    assert [each["status"] for each in rounds] == ["over", "playing"]
    assert [each["tournament"] for each in export["tournaments"]] == [cup, night]
    assert export["tournaments"][1]["rounds"] == rounds
    jsonschema.validate(export, ok(anyone.get("/schemas/league-export")))


def test_a_demo_that_has_only_its_matches_gains_the_tournaments(db, monkeypatch):
    monkeypatch.setattr(demo, "MATCHES", 2)
    league = demo.demo_league()
    assert list(demo.play_demo(league)) == [1, 2]
    call_command("demo")
    assert (league.matches.filter(tournament=None).count(), league.tournaments.count()) == (2, 2)


def test_the_demo_leaves_someones_own_league_alone(db):
    club = Club(slug="demo")
    with pytest.raises(CommandError, match="of your own"):
        call_command("demo")
    assert not club.league.memberships.exists()
