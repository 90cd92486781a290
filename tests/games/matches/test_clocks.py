from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.matches.clocks import end_idle_waits, run_clocks
from games.models import Match, Pulse
from games.rules.verify import verify
from tests.games.leagues.club import Club
from tests.support.factories import LeagueFactory, member_of

CLOCK = {"move_seconds": 30}
THREE = [{"guest": str(n)} for n in range(3)]


def run_out(table):
    """The events of the time-out."""
    Match.objects.exclude(deadline=None).update(deadline=timezone.now())
    Pulse.objects.update(at=timezone.now())
    return after(run_clocks, table)


def after(job, table):
    version = table.match["version"]
    job()
    table.match = table.read()
    return [(e["type"], e.get("seat")) for e in table.events()[version:]]


def test_the_deadline_is_in_the_match_and_starts_again_with_each_move(ada):
    assert ada.create().match["deadline"] is None
    assert ada.create(rules=CLOCK, real_dice=True).match["deadline"] is None
    table = ada.create(rules=CLOCK)
    moved = table.move("roll")
    deadline, at = map(datetime.fromisoformat, (moved["deadline"], moved["events"][0]["at"]))
    assert deadline - at == timedelta(seconds=30)
    assert after(run_clocks, table) == []
    assert table.move("finish")["deadline"] is None


def test_after_three_plain_moves_in_a_row_the_seat_leaves(ada):
    table = ada.create(seats=THREE, rules=CLOCK, seed="demo")
    assert run_out(table) == [("timed_out", 0), ("rolled", 0)]
    assert run_out(table) == [("timed_out", 0), ("kept", 0)]
    assert run_out(table) == [("timed_out", 0), ("rolled", 0), ("left", 0)]
    assert table.match["seats"][0]["status"] == "left"
    verify(table.play_out().read("/export"))


def test_a_call_or_a_reaction_buys_no_time_and_all_who_miss_a_race_drink(ada):
    races = {f"{a}:{b}": ["nose", "pass"] for a in range(1, 7) for b in range(a, 7)}
    table = ada.create("three-man", THREE, rules={**CLOCK, "table": races}, seed="demo")
    while not table.match["state"]["race"]:
        table.move("roll")
    deadline = table.match["deadline"]
    assert table.move("call", seat=table.match["state"]["may_call"][0])["deadline"] == deadline
    assert table.move("react", seat=1)["deadline"] == deadline
    assert run_out(table)[:4] == [("timed_out", 0), ("timed_out", 2), ("drank", 0), ("drank", 2)]


def test_bots_do_not_play_on_once_the_clock_has_removed_the_last_person(ada):
    table = ada.create(seats=[ada.seat, {"bot": "easy"}, {"bot": "easy"}], rules=CLOCK, seed="demo")
    *_, last = [run_out(table) for _ in range(3)]
    assert last[-2:] == [("left", 0), ("abandoned", None)]
    verify(table.read("/export"))


def test_time_while_the_service_was_down_is_given_back(ada, settings):
    clocked, unclocked = ada.create(rules=CLOCK), ada.create()
    long_ago = timezone.now() - timedelta(seconds=2 * settings.IDLE_SECONDS)
    Match.objects.update(moved_at=long_ago)
    Match.objects.filter(id=clocked.id).update(deadline=long_ago)
    Pulse.objects.create(id=1, at=long_ago)
    assert after(run_clocks, clocked) == after(end_idle_waits, unclocked) == []
    left = datetime.fromisoformat(clocked.match["deadline"]) - timezone.now()
    assert timedelta(seconds=15) < left <= timedelta(seconds=30)


@pytest.mark.parametrize(
    ("variant", "seats", "status"),
    [
        ("threes", THREE, "abandoned"),
        ("three-man", THREE, "finished"),
        ("three-man", [{"open": True}] * 2, "abandoned"),
    ],
)
def test_an_idle_match_is_ended(ada, settings, variant, seats, status):
    table = ada.create(variant, seats)
    assert after(end_idle_waits, table) == []
    settings.IDLE_SECONDS = 0
    assert after(end_idle_waits, table) == [("idled", None), (status, None)]
    verify(table.read("/export"))


def test_an_idle_ranked_match_goes_on_without_the_awaited_seat(db, settings):
    league = LeagueFactory()
    host, *others = players = [member_of(league) for _ in range(3)]
    table = host.create(seats=[each.seat for each in players], league=league.slug)
    for other in others:
        table.join(other)
    settings.IDLE_SECONDS = 0
    assert after(end_idle_waits, table) == [("idled", None), ("left", 0)]
    assert table.match["status"] == "playing"
    verify(table.play_out().read("/export"))


def test_no_player_forfeits_because_the_scorekeeper_has_gone(db, settings):
    club = Club()
    table = club.create(club.account("Sam", role="scorekeeper"), "Ada", "Bo", real_dice=True)
    assert table.match["ranked"]
    settings.IDLE_SECONDS = 0
    assert after(end_idle_waits, table) == [("idled", None), ("abandoned", None)]
