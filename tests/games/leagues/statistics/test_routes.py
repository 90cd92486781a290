import json
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command

from games.leagues.access import OPERATOR
from games.leagues.corrections import void
from games.leagues.league_settings import edit_league
from games.leagues.members.memberships import add_member, rename_member
from games.leagues.statistics import cache, documents
from games.leagues.statistics.tally import Tally
from games.models import Match
from tests.games.leagues.club import A_WEDNESDAY, body_of
from tests.games.tournaments.night import Night
from tests.support.api import ok, refusal
from tests.support.factories import OLGA, VariantFactory

ZERO, TEN = (3, 3, 3, 3, 3), (2, 2, 2, 2, 2)


def duel(club, host, winner, loser, **fields):
    """A perfect zero wins the only round."""
    variant = club.league.house_variants.first() or VariantFactory(
        league=club.league, rules={"target": 1}
    )
    table = club.create(host, winner, loser, variant=variant.slug, real_dice=True, **fields)
    for seat in table.match["seats"]:
        table.turn(*ZERO if seat["player"]["id"] == str(club[winner].player_id) else TEN)
    return table


def lines(client, path):
    return [json.loads(line) for line in body_of(client.get(path)).splitlines()]


def wins(client, path):
    return {row["name"]: row["threes"]["wins"] for row in ok(client.get(path))["players"]}


@pytest.fixture
def sam(open_club):
    return open_club.account("Sam", role="scorekeeper")


@pytest.fixture
def added(monkeypatch):
    """The ids of the matches that get added up. Only the latest stays unsettled."""
    ids, add = [], Tally.add
    monkeypatch.setattr(Tally, "add", lambda t, match: (ids.append(match.facts.id), add(t, match)))
    monkeypatch.setattr("games.leagues.standings.cache.UNSETTLED", 1)
    return ids


def as_another_worker():
    for memos in (
        cache.TALLIES,
        cache.CUSTOM_TALLIES,
        documents.DOCUMENTS,
        documents.CUSTOM_DOCUMENTS,
    ):
        memos._memo.cache_clear()


def test_statistics_are_worked_out_once_for_each_change(open_club, anyone, added):
    club, path = open_club, f"{open_club.path}/stats"
    first, *_, last = (club.result("Ada", "Bo") for _ in range(5))
    etag = anyone.get(path)["ETag"]
    assert len(added) == 5
    added.clear()
    as_another_worker()
    assert anyone.get(path, {"If-None-Match": etag}).status_code == 304
    rename_member(club["Ada"], "Adele", by=OPERATOR)
    assert (wins(anyone, path), added) == ({"Adele": 5, "Bo": 0}, [])

    new = club.result("Bo", "Ada")
    assert (wins(anyone, path), added) == ({"Adele": 5, "Bo": 1}, [last.id, new.id])
    void(first, "A slip", OLGA)
    assert wins(anyone, path) == {"Adele": 4, "Bo": 1}


def test_only_a_window_that_is_not_cached_counts_against_the_rate(open_club, anyone, monkeypatch):
    spent = []
    monkeypatch.setattr("players.core.api.base.Resource.spend", lambda _, rate: spent.append(rate))
    open_club.result("Ada", "Bo")
    for query in ("", "since=2024-01-01", "since=2024-01-01", "until=2024-01-01"):
        as_another_worker()
        ok(anyone.get(f"{open_club.path}/stats?{query}"))
    assert spent == ["windows"] * 2


@pytest.mark.parametrize("counts", [True, False])
def test_a_tournaments_statistics_cover_its_own_matches(open_club, anyone, counts):
    open_club.result("Bo", "Ada")
    night = Night(open_club, "Ada Bo", table_size=2, rounds=2, counts=counts)
    path = f"{open_club.path}/stats?tournament={night.id}"
    night.play_round()
    assert wins(anyone, path) == {"Ada": 1, "Bo": 0}
    [second] = night.play_round()
    assert wins(anyone, path) == {"Ada": 2, "Bo": 0}
    ok(night.correct(second, "amend", "Bo", "Ada"), 201)
    assert wins(anyone, path) == {"Ada": 1, "Bo": 1}
    assert wins(anyone, f"{open_club.path}/stats") == {"Ada": int(counts), "Bo": 1 + counts}
    [exported] = json.loads(body_of(anyone.get(f"{open_club.path}/export")))["tournaments"]
    assert exported["tournament"]["id"] == night.id


def test_an_outsider_gets_no_three_man_reference_or_hidden_name(open_club, sam, anyone):
    club = open_club
    club.members["Bo"] = add_member(club.league, "Bo", reference="card-77", by=OPERATOR)
    add_member(club.league, "Bo", reference="card-78", by=OPERATOR)
    club.account("Ada", roster_name="Mrs Lovelace")
    edit_league(club.league, OLGA, shows_roster_names=False)
    duel(club, sam, "Ada", "Bo")
    parts = ["stats", "turns.jsonl", "turns.csv", f"members/{club['Ada'].player_id}/stats"]

    def shown(client):
        return b"".join(client.get(f"{club.path}/{part}").getvalue() for part in parts).decode()

    before = shown(anyone)
    for secret in ("Lovelace", "card-77"):
        assert secret in shown(sam)
        assert secret not in before
    drinking = club.create(sam, "Ada", "Bo", variant="three-man", real_dice=True)
    drinking.play_out(most=6).move("finish")
    as_another_worker()
    assert shown(anyone) == before


def test_a_member_is_shown_with_form_rivals_and_perfect_play(open_club, sam, anyone):
    club = open_club
    for day in range(1, 12):
        club.result(*("Ada", "Bo") if day < 4 else ("Cy", "Ada"), at=A_WEDNESDAY.replace(day=day))
    duel(club, sam, "Ada", "Bo")
    ada = ok(anyone.get(f"{club.path}/members/{club['Ada'].player_id}/stats"))
    assert [each["form"] for each in ada["history"][-4:]] == [0.3333, 0.3, 0.2, 0.2]
    assert [(r["name"], r["wins"], r["losses"]) for r in ada["rivals"]] == [
        ("Cy", 0, 8),
        ("Bo", 4, 0),
    ]
    mean = sum(total * count for total, count in enumerate(ada["perfect_counts"]))
    assert mean == pytest.approx(ok(anyone.get("/odds/threes"))["best_mean_total"], abs=0.01)
    assert ok(anyone.get(f"{club.path}/members/{sam.id}/stats"))["threes"] is None
    assert refusal(anyone.get(f"{club.path}/members/{uuid4()}/stats")) == (404, "not_found")


def test_ones_own_turns_cover_all_ones_finished_matches(open_club, sam, anyone):
    ada, season = open_club.account("Ada"), open_club.season()
    dated = duel(open_club, sam, "Ada", "Bo", played_at=A_WEDNESDAY.isoformat())
    friendly = duel(open_club, sam, "Bo", "Ada", ranked=False)
    casual = ada.create(rules={"target": 1}, real_dice=True)
    casual.turn(*ZERO)
    casual.turn(*TEN)
    ada.create(real_dice=True).turn(*ZERO)
    rows = lines(ada, "/players/me/turns.jsonl")
    assert [(row["match"], row["player"], row["total"], row["season"]) for row in rows] == [
        (dated.id, ada.id, 0, season.slug),
        (friendly.id, ada.id, 10, None),
        (casual.id, ada.id, 0, None),
    ]
    for query, kept in [
        (f"season={season.slug}", rows[:1]),
        ("since=2025-01-01", rows[1:]),
        ("variant=threes", rows[2:]),
        (f"league={open_club.slug}", rows[:2]),
    ]:
        assert lines(ada, f"/players/me/turns.jsonl?{query}") == kept
    assert len(body_of(ada.get("/players/me/turns.csv")).splitlines()) == 4
    assert anyone.get("/players/me/turns.csv").status_code == 401


def test_a_match_too_long_to_review_at_once_has_no_luck_yet(open_club, sam, monkeypatch):
    monkeypatch.setattr("games.stats.threes.logged_matches.MOST_EVENTS_IN_A_REQUEST", 3)
    duel(open_club, sam, "=Ada", "Bo")
    assert [row["luck"] for row in lines(sam, f"{open_club.path}/turns.jsonl")] == [None] * 2
    assert b'"\'=Ada"' in body_of(sam.get(f"{open_club.path}/turns.csv"))
    assert ok(sam.get(f"{open_club.path}/stats"))["records"]["luckiest_match"] is None


def test_a_late_review_reaches_the_records(open_club, sam, added, monkeypatch):
    path = f"{open_club.path}/stats"
    early = duel(open_club, sam, "Ada", "Bo", played_at=A_WEDNESDAY.replace(day=1).isoformat())
    open_club.result("Ada", "Bo")
    with monkeypatch.context() as too_long:
        too_long.setattr("games.stats.threes.logged_matches.MOST_EVENTS_IN_A_REQUEST", 3)
        assert ok(sam.get(path))["records"]["luckiest_match"] is None
    early.read("/review")
    assert ok(sam.get(path))["records"]["luckiest_match"]["match"] == early.id


def test_what_is_unknown_is_refused_by_name(open_club, club, anyone):
    hidden, theirs = VariantFactory(league=club.league), Night(club, "Ada Bo", rounds=1)
    asked = {"season": "never", "variant": hidden.slug, "tournament": theirs.id, "since": "soon"}
    for part in ("stats", "turns.jsonl", "turns.csv"):
        for name, value in asked.items():
            [error] = ok(anyone.get(f"{open_club.path}/{part}?{name}={value}"), 422)["errors"]
            assert error["parameter"] == name


def test_the_command_writes_the_same_bytes(open_club, sam, tmp_path):
    file, club = tmp_path / "out", open_club
    variant = Match.objects.get(id=duel(club, sam, "Ada", "Bo").id).variant.slug
    club.result("Cy", "Di")
    for kind in ("stats", "turns.jsonl", "turns.csv"):
        call_command("export_league", club.slug, "--as", kind, "--variant", variant, "-o", file)
        assert file.read_bytes() == sam.get(f"{club.path}/{kind}?variant={variant}").getvalue()
        assert (b"Ada" in file.read_bytes(), b"Cy" in file.read_bytes()) == (True, False)
    with pytest.raises(CommandError, match="goes with --as turns"):
        call_command("export_league", club.slug, "--player", sam.id)
    call_command("export_league", club.slug, "--since=0001-01-01", "--as=stats", "-o", file)
    assert file.read_bytes() == sam.get(f"{club.path}/stats").content
