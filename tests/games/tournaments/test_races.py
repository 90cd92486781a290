"""Requests sent at once, each from its own thread and database connection."""

import pytest
from django.db import connection

from games.models import Match, TournamentRound
from games.tournaments import draw
from tests.games.leagues.club import Club
from tests.games.matches.test_simultaneous_requests import at_once, outcomes
from tests.games.tournaments.night import Night
from tests.support.api import ok

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_draws_at_once_make_one_round():
    night = Night(Club(), "A B C D E F G H")
    assert outcomes(at_once(night.post, ["rounds"] * 2)) == {201: 1, "draft_waiting": 1}
    assert TournamentRound.objects.count() == 1


def test_five_players_starting_their_table_at_once_make_one_match():
    club = Club()
    players = [club.account(name) for name in "ABCDE"]
    body = {"table": Night(club, "A B C D E", table_size=5).start()[0]["id"]}
    assert outcomes(at_once(lambda each: each.post("/matches", body), players)) == {201: 1, 200: 4}
    assert Match.objects.get().status == "playing"


def test_a_paper_result_racing_with_a_phones_match_leaves_one_of_them():
    club = Club()
    ada, night = club.account("Ada"), Night(club, "Ada Bo")
    for _ in range(3):
        (table,) = night.start()
        ways = [lambda t: ada.post("/matches", {"table": t["id"]}), night.send_result]
        sent = at_once(lambda way, table=table: way(table), ways)
        assert outcomes(sent) == {201: 1, "table_taken": 1}
        assert Match.objects.filter(table=table["id"]).count() == 1


def test_a_draw_holds_no_connection_and_is_made_again_if_someone_leaves_meanwhile(monkeypatch):
    night, real_draw, held = Night(Club(), "A B C D"), draw.draw, []

    def interrupted(brief, seed):
        held.append(connection.connection)
        assert at_once(night.withdraw, ["A"])[0].status_code == 204
        return real_draw(brief, seed)

    monkeypatch.setattr(draw, "draw", interrupted)
    drawn = ok(night.boss.post(f"{night.path}/rounds", None, {"Idempotency-Key": "k"}), 201)
    assert sorted(night.names(drawn["tables"][0]["players"])) == ["B", "C", "D"]
    assert held == [None, None]
