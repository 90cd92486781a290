"""A copy of a league is kept up to date, and knows when it is, without fetching everything."""

import json
from datetime import date

import pytest

from games.leagues.adjustments import add_adjustment
from games.leagues.corrections import amend, void
from games.leagues.exports.verification import verify_standings
from games.leagues.exports.whole_league import TRIES
from games.leagues.members.memberships import edit_member
from games.leagues.members.merges import merge, unmerge
from games.leagues.seasons import edit_season
from games.leagues.standings.results import in_order_of_play
from games.privacy.erasure import erase
from players.models import Player
from tests.games.leagues.club import A_WEDNESDAY, body_of
from tests.games.tournaments.night import Night
from tests.support.api import ok, refusal
from tests.support.factories import OLGA


class Copy:
    """As docs/exports.md tells a client to keep one."""

    def __init__(self, client, path):
        self.client, self.path = client, path
        self.held = self.fetch()

    def fetch(self, query=""):
        export = json.loads(body_of(self.client.get(f"{self.path}/export?{query}")))
        return export | {"matches": {match["id"]: match for match in export["matches"]}}

    def catch_up(self):
        """The ids of the matches that had to be fetched."""
        after, matches = self.held["last_change"], self.held["matches"]
        for change in self.client.all(f"{self.path}/changes?after={after}"):
            matches.pop(change["match"], None)
        news = self.fetch(f"after={after}")
        self.held = news | {"matches": matches | news["matches"], "after": None}
        assert self.held == self.fetch()
        return set(news["matches"])


def ids(*matches):
    return {str(match.id) for match in matches}


@pytest.fixture
def sam(club):
    return club.account("Sam", role="scorekeeper")


def test_a_copy_follows_a_late_void_and_a_merge(club, sam):
    season = club.season()
    oldest, other, *_ = (club.result("Cy", "Di", at=A_WEDNESDAY.replace(day=n)) for n in (1, 2, 3))
    adas, twins = club.result("Ada", "Bo"), club.result("Twin", "Bo")
    copy = Copy(sam, club.path)
    assert copy.catch_up() == set()

    new = club.result("Di", "Cy")
    add_adjustment(club["Bo"], -1, date(2024, 3, 6), "Late", OLGA)
    assert copy.catch_up() == ids(new)
    void(oldest, "Found out months later", OLGA)
    assert copy.catch_up() == ids(oldest)
    assert copy.held["matches"][str(oldest.id)]["points"] is None
    merge(club["Twin"], club["Ada"], OLGA)
    assert copy.catch_up() == ids(adas, twins)
    assert {row["name"]: row["wins"] for row in copy.held["standings"]}["Ada"] == 2
    unmerge(club["Twin"], OLGA)
    assert copy.catch_up() == ids(adas, twins)
    mended = amend(other, club.seats("Di", "Cy"), "Misread", OLGA)
    assert copy.catch_up() == ids(other, mended)
    abandoned = club.create(sam, "Cy", "Di").move("finish")
    assert copy.catch_up() == {abandoned["id"]}
    edit_season(season, OLGA, points=[10, 4])
    assert copy.catch_up() == set(copy.held["matches"])
    assert copy.held["matches"][str(new.id)]["points"] == [10, 4]
    assert refusal(sam.get(f"{club.path}/export?after=999")) == (422, "invalid")


def test_a_copy_follows_renames_and_erasures(club, sam):
    ada = club.account("Ada")
    hers, his, _ = club.result("Ada", "Bo"), club.result("Cy", "Di"), club.result("Bo", "Di")
    copy = Copy(sam, club.path)
    assert ada.request("PATCH", f"/players/{ada.id}", {"name": "Addy"}).status_code == 200
    assert copy.catch_up() == ids(hers)
    edit_member(club["Cy"], OLGA, name="Cyril")
    assert copy.catch_up() == ids(hers, his)
    erase(club["Ada"].player_id)
    copy.catch_up()
    assert "Addy" not in str(copy.held)


def test_a_copy_can_ask_for_only_the_tournaments_that_changed(club, sam):
    def fetch(query=""):
        export = json.loads(body_of(sam.get(f"{club.path}/export?{query}")))
        return export["last_change"], {e["tournament"]["id"]: e for e in export["tournaments"]}

    def catch_up():
        nonlocal after
        after, news = fetch(f"after={after}&changed_tournaments=true")
        held.update(news)
        assert held == fetch()[1]
        return set(news)

    old, other = (Night(club, names, rounds=1) for names in ("Ada Bo", "Cy Di"))
    [match], _ = old.play_round(), other.play_round()
    after, held = fetch()
    assert catch_up() == set()
    assert set(fetch(f"after={after}")[1]) == {old.id, other.id}

    tonight = Night(club, "Ada Cy", rounds=1)
    [table] = tonight.start()
    assert catch_up() == {tonight.id}
    ok(tonight.boss.post("/matches", {"table": table["id"]}), 201)
    assert catch_up() == {tonight.id}
    ok(tonight.post("cancel"))
    ok(old.correct(match, "amend", "Bo", "Ada"), 201)
    assert catch_up() == {tonight.id, old.id}
    ok(other.change(name="Renamed"))
    assert catch_up() == {other.id}
    merge(club["Di"], club["Twin"], OLGA)
    assert catch_up() == {other.id}


def test_the_etag_changes_exactly_when_the_export_does(club, sam):
    club.result("Ada", "Bo")
    seen = {}

    def is_new():
        response = sam.get(f"{club.path}/export")
        body, etag = body_of(response), response["ETag"]
        assert sam.get(f"{club.path}/export", {"If-None-Match": etag}).status_code == 304
        known = etag in seen
        assert seen.setdefault(etag, body) == body
        return not known

    assert is_new()
    running = club.create(sam, "Ada", {"guest": "Gus"})
    assert not is_new()
    running.move("finish")
    assert is_new()
    Player.objects.filter(name="Gus").update(name="Gustav")
    assert is_new()
    add_adjustment(club["Bo"], 1, date(2024, 3, 6), "Cake", OLGA)
    assert is_new()


def test_an_export_lists_adjustments_and_each_matchs_season_and_points(open_club, anyone):
    club, season = open_club, open_club.season(points=[5, 2, 1])
    club.result("Ada", "Bo Cy")
    club.result("Bo", "Ada", at=A_WEDNESDAY.replace(month=9))
    for month in (3, 9):
        add_adjustment(club["Bo"], "-0.25", date(2024, month, 6), "Late", OLGA)
    export = json.loads(body_of(anyone.get(f"{club.path}/export")))
    assert [(each["season"], each["tournament"], each["points"]) for each in export["matches"]] == [
        (season.slug, None, [5, 1.5, 1.5]),
        (None, None, [3, 1]),
    ]
    assert export["adjustments"] == anyone.all(f"{club.path}/adjustments")[::-1]
    of_season = json.loads(body_of(anyone.get(f"{club.path}/export?season={season.slug}")))
    assert of_season["adjustments"] == export["adjustments"][:1]


def test_an_export_that_is_taken_during_play_agrees_with_itself(club, sam):
    first = club.result("Ada", "Bo")

    def read_around(change):
        pieces = iter(sam.get(f"{club.path}/export").streaming_content)
        head = next(pieces)
        change()
        return json.loads(head + b"".join(pieces))

    for change in (
        lambda: club.result("Bo", "Ada"),
        lambda: void(first, "A slip", OLGA),
        lambda: merge(club["Ada"], club["Sam"], OLGA),
        lambda: club.season(points=[9, 1]),
    ):
        before = json.loads(sam.get(f"{club.path}/export").getvalue())
        export = read_around(change)
        assert export == before != json.loads(sam.get(f"{club.path}/export").getvalue())
        assert not export["changed_meanwhile"]
        assert verify_standings(export)[0].startswith("Verified")


@pytest.mark.parametrize(("corrections", "is_flagged"), [(1, False), (TRIES, True)])
def test_a_league_that_is_corrected_as_it_is_read_is_read_again(
    club, sam, monkeypatch, corrections, is_flagged
):
    waiting = [club.result("Ada", "Bo") for _ in range(corrections)]

    def correct_first(matches):
        if waiting:
            void(waiting.pop(), "A slip", OLGA)
        return in_order_of_play(matches)

    monkeypatch.setattr("games.leagues.exports.whole_league.in_order_of_play", correct_first)
    export = json.loads(sam.get(f"{club.path}/export").getvalue())
    assert (export["changed_meanwhile"], bool(export["standings"])) == (is_flagged, is_flagged)
