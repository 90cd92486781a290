from datetime import timedelta

from django.utils import timezone

from games.matches import clocks
from tests.support.api import sign_up


def test_a_hang_after_the_check_for_outages_times_nobody_out(db, monkeypatch):
    table, check = sign_up().create(rules={"move_seconds": 60}), clocks.make_up_for_any_outage
    later = timezone.now() + timedelta(hours=1)

    def check_and_hang():
        check()
        monkeypatch.setattr(timezone, "now", lambda: later)

    monkeypatch.setattr(clocks, "make_up_for_any_outage", check_and_hang)
    clocks.run_clocks()
    assert table.read()["version"] == table.match["version"]
