"""Each figure agrees with an independent count from the events."""

import csv
import io
import json

import pytest
from jsonschema import Draft202012Validator

from games.leagues.exports.verification import verify_standings
from tests.games.leagues.club import body_of
from tests.games.leagues.statistics.random_league import RandomLeague
from tests.games.leagues.statistics.recount import Recount, rounds_of
from tests.support.api import ok


def rounded(value):
    if isinstance(value, dict):
        return {key: rounded(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [rounded(each) for each in value]
    return pytest.approx(value, abs=1e-6) if isinstance(value, float) else value


def check(league, query, covers):
    sam, path = league.sam, league.club.path
    stats = ok(sam.get(f"{path}/stats?{query}"))
    turns = [json.loads(x) for x in body_of(sam.get(f"{path}/turns.jsonl?{query}")).splitlines()]
    matches = list(filter(covers, json.loads(body_of(sam.get(f"{path}/export")))["matches"]))
    played = [each["id"] for each in matches if each["dice"]["source"] != "reported"]
    again = Recount(matches, {id: ok(sam.get(f"/matches/{id}/review")) for id in played})

    assert turns == rounded(again.turns)
    assert {row["player"]: row["threes"] for row in stats["players"]} == {
        player: rounded(again.figures(player)) for player in again.players
    }
    met = {(row.pop("player"), row.pop("opponent")): row for row in stats["head_to_head"]}
    assert met == again.head_to_head()
    assert {row["player"]: row["history"] for row in stats["ratings"]} == again.ratings()[0]
    assert stats["by_position"] == rounded(again.by_position())
    assert stats["dice"] == rounded([again.dice("server"), again.dice("real")])
    assert {
        name: held
        and (held["value"], *filter(None, map(held.get, ("player", "match", "opponent"))))
        for name, held in stats["records"].items()
    } == again.records()
    return again


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_league_agrees_with_its_events(db, monkeypatch, seed):
    # So that the cache is both extended and replayed, and logs come in several stretches.
    monkeypatch.setattr("games.leagues.standings.cache.UNSETTLED", 2)
    monkeypatch.setattr("games.stats.threes.logged_matches.EVENTS_AT_A_TIME", 30)
    league = RandomLeague(seed).play(10)
    check(league, "", bool)
    again = check(league.correct(), "", bool)
    happened = {event["type"] for match in again.matches for event in match["events"]}
    assert happened >= {"roll_off", "undone", "left", "reported"}
    assert any(events[0]["round"] == 0 for match in again.matches for events in rounds_of(match))

    slug = league.variants[2].slug
    check(league, f"variant={slug}", lambda match: match["variant"] == slug)
    check(
        league,
        f"season={league.season.slug}&since=2024-06-27",
        lambda match: "2024-06-27" <= match["played_at"] < "2024-07-01",
    )
    agrees_with_the_other_routes(league, again)


def test_the_servers_dice_are_counted_apart(db):
    league = RandomLeague(3).play(1)
    league.club.create(league.sam, "Ada", "Bo", variant=league.variants[3].slug).play_out()
    again = check(league, "", bool)
    assert all(sum(again.dice(source)["counts"]) for source in ("server", "real"))


def agrees_with_the_other_routes(league, again):
    sam, club = league.sam, league.club
    stats = ok(sam.get(f"{club.path}/stats"))
    Draft202012Validator(ok(sam.get("/schemas/league-stats"))).validate(stats)
    for row in stats["players"]:
        own = ok(sam.get(f"/players/{row['player']}/stats?league={club.slug}&ranked=true"))
        assert own["threes"] | {"opponents": None} == rounded(row["threes"] | {"opponents": None})
    assert {row["player"]: row["history"][-1]["rating"] for row in stats["ratings"]} == {
        row["player"]["id"]: row["rating"] for row in sam.all(f"{club.path}/standings")
    }
    text = body_of(sam.get(f"{club.path}/turns.csv")).decode("utf-8-sig")
    sheet = list(csv.DictReader(io.StringIO(text)))
    assert list(sheet[0]) == list(again.turns[0])
    assert [(row["kept"], row["moon"] == "yes", float(row["luck"])) for row in sheet] == [
        (" ".join(map(str, turn["kept"])), turn["moon"], turn["luck"]) for turn in again.turns
    ]
    for query in ("", f"season={league.season.slug}", "until=2024-06-29"):
        export = json.loads(body_of(sam.get(f"{club.path}/export?{query}")))
        assert verify_standings(export)[0].startswith("Verified")
