import threading

import psycopg
from django.utils import timezone

from games.matches import bots
from games.matches.clocks import AT_A_TIME, run_clocks_promptly
from games.models import Match, Pulse
from tests.games.matches.test_clocks import CLOCK, after, run_out
from tests.support.api import sign_up
from tests.support.factories import LeagueFactory, member_of
from tests.support.server import wait_until

TIMED_OUT = [("timed_out", 0), ("rolled", 0)]


def test_damaged_matches_are_reported_once_and_stop_no_other_clock(ada, caplog):
    for _ in range(AT_A_TIME + 1):
        ada.create(rules=CLOCK)
    Match.objects.update(position={"state": "damaged"})
    sound = ada.create(rules=CLOCK)
    assert run_out(sound) == TIMED_OUT
    assert run_out(sound)[0] == TIMED_OUT[0]
    assert caplog.text.count("The clock could not move match") == AT_A_TIME + 1
    assert not Match.objects.exclude(status="playing")


def test_a_locked_league_stops_only_its_own_clocks(orm_database_url):
    league = LeagueFactory()
    ada, bo = member_of(league), member_of(league)
    ours = ada.create(seats=[ada.seat, bo.seat], league=league.slug)
    ours.join(bo)
    Match.objects.update(rules=Match.objects.get().rules | CLOCK, deadline=timezone.now())
    other = sign_up().create(rules=CLOCK)
    with psycopg.connect(orm_database_url) as holder:
        holder.execute("SELECT FROM games_league FOR NO KEY UPDATE")
        assert run_out(other) == TIMED_OUT
        assert run_out(ours) == []
    assert run_out(ours) == TIMED_OUT


def test_a_bots_tables_are_built_beside_the_other_clocks(ada, monkeypatch):
    with_bot = ada.create(seats=[ada.seat, {"bot": "perfect"}], rules=CLOCK)
    other, built = ada.create(rules=CLOCK), threading.Event()
    monkeypatch.setattr(bots, "prepare_bots", lambda snapshot: built.wait())
    Match.objects.update(deadline=timezone.now())
    Pulse.objects.update(at=timezone.now())
    assert after(run_clocks_promptly, other) == TIMED_OUT
    assert after(run_clocks_promptly, with_bot) == []
    built.set()
    assert wait_until(lambda: run_out(with_bot)) == TIMED_OUT
