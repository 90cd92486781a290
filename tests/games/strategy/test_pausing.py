import gevent

from games.rules.replay import replay
from games.strategy.reviewer import review
from players.core import pauses
from tests.games.strategy.table import THREES
from tests.support.random_play import random_match


def test_other_greenlets_run_during_a_review(monkeypatch):
    monkeypatch.setattr(pauses.time, "sleep", gevent.sleep)
    monkeypatch.setattr(pauses, "WORK_SECONDS", 0)
    match = random_match(THREES, 0, {}, seats=2)
    other_request = gevent.spawn(lambda: "served")
    review(match.referee.rules, replay(match.referee, match.log))
    assert other_request.value == "served"
