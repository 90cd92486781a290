"""A program runs a league from its first command, with one token and nobody else's."""

import io

import pytest
from django.core.management import CommandError, call_command

from tests.support.api import Client, ok

USERS = {"U01": "Sam", "U02": "Sam", "U03": "Åsa"}


def trey(*arguments):
    call_command(*arguments, stdout=(printed := io.StringIO()))
    return printed.getvalue().splitlines()


@pytest.fixture
def bot(db):
    trey("add_league", "chat", "--name", "The channel", "--time-zone", "Europe/Oslo")
    return Client(trey("league_token", "chat", "Dicebot")[-1])


def enrol(bot, chat_id, status):
    body = {"name": USERS[chat_id], "reference": chat_id}
    return ok(bot.post("/leagues/chat/members", body), status)["player"]["id"]


def test_it_enrols_users_by_chat_id_runs_their_matches_and_shows_the_standings(bot):
    ids = [enrol(bot, chat_id, 201) for chat_id in USERS]
    assert [enrol(bot, chat_id, 200) for chat_id in USERS] == ids
    points = dict.fromkeys(ids, 0)
    for seed, pair in enumerate([ids[:2], ids[1:], ids[::2]]):
        table = bot.create(seats=[{"player": id} for id in pair], league="chat")
        match = table.play_out(seed).match
        assert (match["status"], match["ranked"]) == ("finished", True)
        for seat in match["seats"]:
            points[seat["player"]["id"]] += {1: 3, 2: 1}[seat["place"]]
    rows = bot.all("/leagues/chat/standings")
    assert {row["player"]["id"]: row["points"] for row in rows} == points
    assert sorted(row["name"] for row in rows) == sorted(USERS.values())
    assert [each["reference"] for each in bot.all("/leagues/chat/members")] == list(USERS)
    assert [each["type"] for each in bot.all("/leagues/chat/changes")][-3:] == ["result"] * 3


def test_it_never_plays_and_makes_no_other_token(bot):
    league, me = ok(bot.get("/leagues/chat")), ok(bot.get("/players/me"))["id"]
    assert (league["name"], league["public"]) == ("The channel", False)
    assert (league["time_zone"], league["membership"]["manages"]) == ("Europe/Oslo", True)
    seats = [{"player": me}, {"player": enrol(bot, "U01", 201)}]
    played = bot.post("/matches", {"variant": "threes", "seats": seats, "league": "chat"})
    results = [seat | {"place": n} for n, seat in enumerate(seats, 1)]
    reported = bot.post("/leagues/chat/results", {"variant": "threes", "results": results})
    assert {played.status_code, reported.status_code} <= {403, 422}
    assert bot.post("/players/me/tokens").status_code == 403


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add_league", "chat"], "slug"),
        (["add_league", "two words"], "slug"),
        (["add_league", "new", "--time-zone", "Mars/Olympus"], "time_zone"),
        (["league_token", "cat", "Dicebot"], "Leagues: chat"),
        (["league_token", "chat", " "], "name"),
    ],
)
def test_a_command_names_what_is_wrong(bot, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        trey(*arguments)
