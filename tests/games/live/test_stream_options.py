"""`heartbeat`, `narrate`, `stay` and `ended`."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match
from tests.support.api import sign_up
from tests.support.factories import LeagueFactory
from tests.support.streams import Reader, events_in

MINE = "/players/me/stream"


@pytest.fixture
def ada(hasty):
    return sign_up("Ada", hasty)


def test_every_stream_has_a_heartbeat_that_a_script_can_see(hasty, ada):
    paths = [
        f"{ada.create().path}/stream",
        MINE,
        f"/leagues/{LeagueFactory(public=True).slug}/stream",
    ]
    for path in paths:
        with Reader(hasty, f"{path}?heartbeat=true", ada.token) as reader:
            while reader.next().name != "heartbeat":
                pass
            assert reader.next(comments=True) == ("heartbeat", None, {"seconds": 0.3})


def test_a_stream_tells_what_was_missed_and_what_is_new_as_the_log_does(hasty, ada):
    table = ada.create(seats=[{"open": True}, ada.seat, {"open": True}], seed=1)
    table.move("join", guest="Bo", seat=2)
    with (
        Reader(hasty, f"{table.path}/stream?after=0&narrate=true") as told,
        Reader(hasty, f"{table.path}/stream?after=0") as plain,
    ):
        frames = told.up_to(2)
        table.move("start")
        table.play_out(most=3).move("finish")
        frames += told.rest()
        assert events_in(plain.rest()) == table.events()
    assert events_in(frames) == ada.all(f"{table.path}/events?narrate=true")
    assert frames[-1].data == table.read("?narrate=true")


def test_a_stream_that_stays_hears_of_a_reopening(hasty, ada):
    table = ada.create(real_dice=True, rules={"target": 1}).play_out()
    with Reader(hasty, f"{table.path}/stream?stay=true&after={table.match['version']}") as reader:
        assert reader.next().data["status"] == "finished"
        table.move("undo", reopen=True)
        assert reader.next().data["type"] == "undone"
        assert reader.next().data["status"] == "playing"


def test_a_player_hears_once_of_each_ending_if_they_ask(hasty, ada):
    cy = sign_up("Cy", hasty)
    with (
        Reader(hasty, f"{MINE}?ended=true", cy.token) as asked,
        Reader(hasty, MINE, cy.token) as plain,
    ):
        table = ada.create(seats=[ada.seat, cy.seat], real_dice=True)
        assert asked.next().name == plain.next().name == "invitation"
        table.join(cy)
        for _ in range(2):
            table.move("leave", ada)
            assert asked.next() == ("ended", None, table.read())
            table.move("undo", reopen=True)
        cy.create()
        assert asked.next().name == plain.next().name == "turn"


def test_an_ending_whose_notice_is_lost_is_told_all_the_same(hasty, ada):
    table = ada.create()
    with Reader(hasty, f"{MINE}?ended=true&narrate=true", ada.token) as reader:
        assert reader.next().data["prompt"] == "Ada is to roll 5 dice."
        Match.objects.filter(id=table.id).update(
            status="abandoned", finished_at=timezone.now(), version=table.match["version"] + 1
        )
        assert reader.next()[:2] == ("ended", None)


def test_a_match_that_the_clock_ends_is_told(hasty, ada):
    table = ada.create(rules={"move_seconds": 60}, seed=1)
    with Reader(hasty, f"{MINE}?ended=true", ada.token) as reader:
        while (frame := reader.next()).name == "turn":
            misses = frame.data["seats"][0]["misses"]
            Match.objects.filter(id=table.id, version=frame.data["version"]).update(
                deadline=timezone.now() - timedelta(seconds=1)
            )
        assert (frame.name, frame.data["status"], misses) == ("ended", "finished", 2)
