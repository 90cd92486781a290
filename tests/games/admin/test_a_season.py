"""What the organiser does of a season that members play by themselves."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Tournament
from tests.games.admin.staff import link, organiser_of, words
from tests.games.reports.reporting_club import ReportingClub, meeting
from tests.support.api import ok
from tests.support.factories import LeagueFactory


@pytest.fixture
def club(db):
    club = ReportingClub(time_zone="Europe/Dublin")
    club.olga, club.home = organiser_of(club.league), f"/admin/games/league/{club.league.id}"
    return club


def deadlines():
    rounds = Tournament.objects.get().drawn.all()
    return [f"{each.closes_at:%m-%d %H:%M}" for each in rounds]


def test_one_form_makes_a_round_robin_whose_deadlines_can_be_moved_together(club):
    ok(club.boss.request("PATCH", club.path, {"member_reports": False}))
    page = link(club.olga.get(f"{club.home}/nights/"), "Make fixtures, to play between nights")
    players = [club[name].player_id for name in ("Ada", "Bo", "Cy")]
    form = {"name": "Spring", "variant": "threes", "first_closes_at": "2031-03-23T20:00"}
    form |= {"every_days": 7, "member_reports": "on", "players": players, "form_key": "a" * 32}
    slips = {
        "Choose 2 to 50 members": {"players": players[:1]},
        "That time has passed": {"first_closes_at": "2021-03-23T20:00"},
        "Keep to the years": {"first_closes_at": "9999-12-31T23:59"},
        "couldn’t be interpreted": {"first_closes_at": "2031-03-30T01:30"},
    }
    for said, slip in slips.items():
        assert said in words(club.olga.post(page, form | slip))
    assert not ok(club.boss.get(club.path))["member_reports"]

    made, again = (words(club.olga.post(page, form, follow=True)) for _ in range(2))
    assert "The last deadline is on Sunday 6 April 2031, which is in no season." in made
    assert "made already" in again
    assert deadlines() == ["03-23 20:00", "03-30 19:00", "04-06 19:00"]
    night = Tournament.objects.get()
    assert night.walkovers_count
    assert ok(club.boss.get(club.path))["member_reports"]

    move = {"closes_at": "2031-03-16T20:00", "later_ones_too": "on"}
    for _ in range(2):
        club.olga.post(f"{club.home}/deadline/{night.id}/1/", move)
    assert deadlines() == ["03-16 20:00", "03-23 20:00", "03-30 19:00"]

    dashboard = club.olga.get(f"{club.home}/dashboard/")
    assert "Mixer of 3 rounds, tables of 4." in words(
        club.olga.get(link(dashboard, "Start a night"))
    )


def test_overdue_tables_are_on_the_dashboard_until_they_are_dealt_with(club):
    night = club.fixtures(days_left=-1, walkovers_count=True)
    first, second = night.rounds()[0]["tables"]
    winner, absentee = night.names(first["players"])

    def dashboard():
        return club.olga.get(f"{club.home}/dashboard/")

    assert f"2 tables overdue {winner}, {absentee} Tonight, round 1, due" in words(dashboard())
    table = f"{club.home}/table/{first['id']}/"
    marked = club.olga.post(table, {"absent": first["players"][1]}, follow=True)
    assert f"{winner} has a walkover." in words(marked)
    assert "1 table overdue" in words(dashboard())
    assert f"{winner} includes 1 walkover 0 0 3" in words(dashboard())
    tomorrow = f"{timezone.now() + timedelta(days=1):%Y-%m-%d}T20:00"
    page = link(club.olga.get(f"{club.home}/table/{second['id']}/"), "Move the round's deadline")
    club.olga.post(page, {"closes_at": tomorrow})
    assert "overdue" not in words(dashboard())


def test_the_organiser_sees_what_is_pending_or_rejected_and_can_overrule(club):
    _, table = meeting(club.fixtures(), "Ada", "Bo")
    disputed, alone = club.report("Ada", "Ada", "Bo", table=table), club.report("Cy", "Cy", "Ed")
    ok(club.decide("Bo", "reject", disputed))
    ok(club.decide("Di", "reject", club.report("Di", "Di", "Cy")))
    dashboard = club.olga.get(f"{club.home}/dashboard/")
    pending = link(dashboard, "1 report is waiting to be confirmed.")
    rejected = link(dashboard, "1 report was rejected by an opponent in the last week.")
    assert "1st Cy, 2nd Ed. It waits for you." in words(club.olga.get(pending))
    for page in rejected, f"{club.home}/table/{table}/":
        assert "1st Ada, 2nd Bo. Rejected by Bo." in words(club.olga.get(page))

    other = LeagueFactory()
    elsewhere = f"/admin/games/league/{other.id}/reports/"
    assert "no such report" in words(organiser_of(other).post(elsewhere, {"confirm": alone["id"]}))
    club.olga.post(pending, {"reject": alone["id"]})
    for report in alone, disputed, disputed:
        assert "Confirmed." in words(
            club.olga.post(pending, {"confirm": report["id"]}, follow=True)
        )
    assert club.column("points") == {"Ada": 3, "Cy": 3, "Bo": 1, "Ed": 1}
    assert "has been confirmed" in words(club.olga.post(pending, {"reject": alone["id"]}))
    confirmed = words(club.olga.get(f"{pending}?status=confirmed"))
    assert f"Confirmed by {club.olga.user.username}." in confirmed
