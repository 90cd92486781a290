"""One question has one answer: every route, file and command agrees under every filter."""

import csv
import io
import json
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import combinations
from urllib.parse import urlencode
from uuid import UUID
from zoneinfo import ZoneInfo

import pytest
from django.core.management import CommandError, call_command

from games.leagues.exports.verification import verify_standings
from games.rules.replay import Mismatch
from tests.games.leagues.club import A_WEDNESDAY, Club, body_of
from tests.games.leagues.statistics.random_league import NAMES, RandomLeague
from tests.games.tournaments.night import Night
from tests.support.api import Table, ok, pointers
from tests.support.factories import VariantFactory

ZONE = "Pacific/Auckland"
OF_A_LEAGUE = [
    *("standings", "standings.csv", "stats", "turns.jsonl", "turns.csv", "matches", "export"),
    "results.csv",
]


def rows_of(response):
    return list(csv.DictReader(io.StringIO(body_of(response).decode("utf-8-sig"))))


def lines_of(response):
    return [json.loads(line) for line in body_of(response).splitlines()]


def busy_league(seed):
    """A random league, and the parts of filters that each leave out some of it."""
    league = RandomLeague(seed).play(8).correct()
    club, sam = league.club, league.sam
    nights = []
    for counts in (True, False):
        night = Night(club, "Ada Bo Cy Di", table_size=2, rounds=1, counts=counts)
        paper, rolled = night.start()
        night.result(paper, **{name: league.rng.randint(0, 20) for name in NAMES})
        Table(sam, ok(sam.post("/matches", {"table": rolled["id"]}), 201)).play_out(seed)
        nights.append(night)
    bonus = {"player": night.ids("Bo")[0], "points": 1.5, "on": "2024-06-29", "reason": "Chairs"}
    ok(night.boss.post(f"{club.path}/adjustments", bonus), 201)
    ok(night.boss.request("PATCH", club.path, {"time_zone": ZONE}))
    club.create(sam, "Ada", {"open": True})
    parts = [
        {"season": league.season.slug},
        *({"tournament": night.id} for night in nights),
        {"variant": "threes"},
        {"variant": league.rng.choice(league.variants).slug},
        {"since": "2024-06-29"},
        {"until": "2024-07-02"},
    ]
    return league, parts


def fits(match, filter):
    """By the match's own JSON, and none of the product's code."""
    at = datetime.fromisoformat(match["played_at"] or match["created_at"])
    day = at.astimezone(ZoneInfo(ZONE)).date().isoformat()
    return (
        filter.get("since", day) <= day < filter.get("until", "9999")
        and ("season" not in filter or "2024-01-01" <= day <= "2024-06-30")
        and all(filter.get(name, match[name]) == match[name] for name in ("tournament", "variant"))
    )


def check_agreement(league, everything, filter):
    sam, query = league.sam, urlencode(filter)

    def get(route, **more):
        return sam.get(f"{league.club.path}/{route}?{urlencode(filter | more)}")

    chosen = [each for each in everything if fits(each, filter)]
    finished = [each for each in chosen if each["status"] == "finished"]
    counted = [m for m in finished if not m["voided"] and (m["ranked"] or "tournament" in filter)]
    seats = [seat for match in counted for seat in match["seats"]]
    played = Counter(seat["player"]["id"] for seat in seats)
    won = Counter(seat["player"]["id"] for seat in seats if seat["place"] == 1)

    def ids(rows, field="id"):
        return {row[field] for row in rows}

    # First, since it makes the reviews that a job would have made by now.
    stats = ok(get("stats"))
    export, results = json.loads(body_of(get("export"))), rows_of(get("results.csv"))
    assert ids(ok(get("matches"))["results"]) == ids(chosen)
    assert ids(export["matches"]) == ids(each for each in chosen if each["finished_at"])
    assert ids(results, "match_id") == ids(finished)
    assert ids(export["matches"], "tournament") - {None} <= {
        each["tournament"]["id"] for each in export["tournaments"]
    }
    assert verify_standings(export)[0].startswith("Verified")

    table = ok(get("standings"))["results"]
    turns, figures = lines_of(get("turns.jsonl")), {r["player"]: r for r in stats["players"]}
    assert export["standings"] == table
    assert ids(turns, "match") <= ids(counted)
    assert figures.keys() == played.keys()
    assert {row["player"]["id"] for row in table if row["matches"]} == played.keys()
    for row, line in zip(table, rows_of(get("standings.csv")), strict=True):
        id = row["player"]["id"]
        assert (row["matches"], row["wins"]) == (played[id], won[id])
        assert (line["player_id"], float(line["points"])) == (id, row["points"])
        earned = sum(float(each["points"] or 0) for each in results if each["player_id"] == id)
        assert row["points"] == pytest.approx(earned + row["adjustment"], abs=0.02)
        estimate = row["rating_mean"] - 3 * row["rating_deviation"]
        assert row["rating"] == pytest.approx(estimate, abs=0.006)
        if not played[id]:
            continue
        own, threes = [turn for turn in turns if turn["player"] == id], figures[id]["threes"]
        shared = ("matches", "wins", "mean_total", "accuracy", "luck")
        assert [threes[name] for name in shared] == [row[name] for name in shared]
        assert threes["turns"] == len(own)
        assert threes["rounds_won"] == sum(turn["won_round"] for turn in own)
    assert sum(row["adjustment"] for row in table) == sum(
        a["points"] for a in export["adjustments"]
    )

    for id in sorted(played, key=lambda id: figures[id]["name"])[:1]:
        assert ok(get(f"members/{id}/stats"))["threes"] == figures[id]["threes"]
        ranked = "" if "tournament" in filter else "&ranked=true"
        own = ok(sam.get(f"/players/{id}/stats?league={league.club.slug}&{query}{ranked}"))
        assert own["threes"]["mean_total"] == figures[id]["threes"]["mean_total"]
        assert own["threes"]["matches"] == played[id]
        assert lines_of(get("turns.jsonl", player=id)) == [t for t in turns if t["player"] == id]
        assert ids(ok(get("matches", player=id))["results"]) == ids(
            m for m in chosen if any((s["player"] or {}).get("id") == id for s in m["seats"])
        )
    return len(counted)


@pytest.mark.parametrize("seed", [4, 5])
def test_every_view_of_a_random_league_agrees_under_every_filter(db, seed):
    league, parts = busy_league(seed)
    everything = league.sam.all(f"{league.club.path}/matches")
    pairs = [one | other for one, other in combinations(parts, 2) if one.keys() != other.keys()]
    whole = check_agreement(league, everything, {})
    assert all(0 < check_agreement(league, everything, part) < whole for part in parts)
    for pair in league.rng.sample(pairs, 4):
        check_agreement(league, everything, pair)


@pytest.fixture
def played(db):
    """A public league with a friendly night, a season and a house variant that nobody played."""
    club = Club(public=True, time_zone=ZONE)
    club.season()
    club.result("Ada", "Bo", Ada=4)
    club.night = Night(club, "Cy Di", table_size=2, rounds=1, counts=False)
    [club.friendly] = club.night.play_round()
    return club


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("season=never", "season"),
        (f"tournament={UUID(int=1)}", "tournament"),
        ("variant=nothing", "variant"),
        ("variant=theirs", "variant"),
        ("since=2024-02-01&until=2024-01-01", "until"),
        ("since=yesterday", "since"),
    ],
)
def test_a_value_that_names_nothing_is_refused_everywhere(played, ada, query, named):
    VariantFactory(slug="theirs", league=Club().league)
    paths = [f"{played.path}/{route}?" for route in OF_A_LEAGUE]
    for route in ("/matches", "/players/me/stats", "/players/me/turns.csv"):
        paths += [f"{route}?", f"{route}?league={played.slug}&"]
    for path in paths:
        assert pointers(ada.get(path + query)) == [f"#/{named}"], path
    flags = [f"--{each}" for each in query.split("&")]
    with pytest.raises(CommandError, match=f"--{named}: "):
        call_command("export_league", played.slug, *flags)


@pytest.mark.parametrize("route", ["matches", "matches/open", "players/me/stats"])
def test_a_hidden_league_is_one_that_does_not_exist(club, ada, route):
    hidden, missing = (ada.get(f"/{route}?league={slug}") for slug in (club.slug, "none"))
    assert pointers(hidden) == ["#/league"]
    assert hidden.json() == missing.json()


def test_a_friendly_nights_table_has_no_points_and_follows_a_correction(played, anyone):
    path = f"{played.path}/standings?tournament={played.night.id}"

    def table():
        return [(row["name"], row["wins"], row["points"]) for row in anyone.all(path)]

    assert table() == [("Cy", 1, 0), ("Di", 0, 0)]
    for order in (["Di", "Cy"], ["Cy", "Di"]):
        body = {"reason": "A slip", "results": played.night.placings(*order)}
        answer = played.night.boss.post(f"/matches/{played.friendly['id']}/amend", body)
        played.friendly = answer.json()
        assert table() == [(order[0], 1, 0), (order[1], 0, 0)]


def test_a_filtered_export_with_the_wrong_filter_does_not_verify(played, anyone):
    export = json.loads(body_of(anyone.get(f"{played.path}/export?tournament={played.night.id}")))
    assert (export["tournament"], export["variant"]) == (played.night.id, None)
    for forged in ({"tournament": None}, {"variant": "other"}):
        with pytest.raises(Mismatch, match="has no result"):
            verify_standings(export | forged)
    export["standings"][0]["rating_deviation"] += 1
    with pytest.raises(Mismatch, match="rating_deviation"):
        verify_standings(export)


def test_a_bare_day_is_by_the_clock_of_whatever_league_is_named(db):
    club = Club(time_zone=ZONE)
    ada = club.account("Ada")
    club.result("Ada", "Bo", at=A_WEDNESDAY)  # In Auckland it is Thursday the 7th.

    def found(query):
        stats = ok(ada.get(f"/players/me/stats?{query}"))["threes"]["matches"]
        assert len(ada.all(f"/matches?{query}")) == stats
        return stats

    assert [found(f"since=2024-03-07{more}") for more in ("", f"&league={club.slug}")] == [0, 1]
    assert found(f"until=20240307&league={club.slug}") == 0
    today = datetime.now(UTC).date()
    assert len(ada.all(f"/matches?created_since={today - timedelta(1)}")) == 1
    assert ada.all(f"/matches?since={today - timedelta(1)}") == []


def test_ones_own_turns_need_no_league_unless_two_have_that_season(db):
    club, other = Club(), Club()
    ada, season = club.account("Ada"), club.season(ends_on="2999-01-01")
    club.create(ada, ada, {"guest": "Bo"}).play_out()
    ada.create().play_out()
    path = f"/players/me/turns.jsonl?season={season.slug}"
    assert {turn["season"] for turn in lines_of(ada.get(path))} == {season.slug}
    assert other.season().slug == season.slug
    ok(ada.post(f"{other.path}/join", {"code": other.league.join_code}))
    assert pointers(ada.get(path)) == ["#/season"]
    assert lines_of(ada.get(f"{path}&league={other.slug}")) == []
