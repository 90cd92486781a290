"""Reports of a tournament's tables, before and after their deadlines."""

import pytest

from games.models import Match
from tests.games.reports.reporting_club import meeting
from tests.games.tournaments.night import Night
from tests.support.api import ok, pointers, refusal

LONG_AGO, PASSED = "2024-03-06T20:00:00Z", (409, "deadline_passed")


@pytest.fixture
def night(club):
    return club.fixtures(walkovers_count=True)


def tables_in(inbox):
    return [item["table"] for item in inbox if item["kind"] == "table"]


def test_any_open_fixture_is_in_the_inbox_with_its_deadline_and_can_be_reported(club, night):
    inbox = club.inbox("Ada")
    assert [item["deadline"] for item in inbox] == [each["closes_at"] for each in night.rounds()]
    last = inbox[-1]["table"]
    table = next(each for each in night.rounds()[-1]["tables"] if each["id"] == last)
    [other] = set(night.names(table["players"])) - {"Ada"}
    report = club.report("Ada", "Ada", other, table=last)
    assert last not in tables_in(club.inbox("Ada"))
    assert [item["kind"] for item in club.inbox(other)] == ["report", "table", "table"]
    ok(club.decide(other, "reject", report))
    assert last in tables_in(club.inbox("Ada"))
    assert club.report(other, other, "Ada", table=last)["status"] == "pending"
    assert club.report("Ada", other, "Ada", table=last)["status"] == "confirmed"
    assert (night.column("wins")[other], club.column("wins")[other]) == (1, 1)
    assert refusal(club.send("Ada", "Ada", other, table=last)) == (409, "table_taken")


def test_a_table_keeps_one_report_from_each_and_one_result(club, night):
    _, table = meeting(night, "Ada", "Bo")
    slip = club.report("Ada", "Bo", "Ada", table=table)
    hers = club.report("Ada", "Ada", "Bo", table=table)
    assert club.report("Ada", "Ada", "Bo", table=table) == hers
    his = club.report("Bo", "Bo", "Ada", table=table)
    ok(club.decide("Kim", "confirm", hers))
    assert [(club.read(each)["status"], club.read(each)["note"]) for each in (slip, his)] == [
        ("rejected", "Its sender has sent another instead."),
        ("rejected", "Its table has been given another result."),
    ]


def test_a_report_places_the_whole_table_and_nobody_else(club):
    [table] = Night(club, "Ada Bo Cy").start()
    assert pointers(club.send("Ada", "Ada", "Bo", table=table["id"])) == ["#/results"]
    assert pointers(club.send("Di", "Di", "Bo", "Cy", table=table["id"])) == ["#/results/0/player"]


def test_after_the_deadline_only_a_report_sent_in_time_goes_through(club, night):
    (number, table), ada, bo = meeting(night, "Ada", "Bo"), club.clients["Ada"], club.clients["Bo"]
    in_time = club.report("Cy", "Cy", "Di", table=meeting(night, "Cy", "Di")[1])
    waiting = ok(ada.post("/matches", {"table": table}), 201)
    ok(night.change(f"/rounds/{number}", closes_at=LONG_AGO))
    assert refusal(club.send("Ada", "Ada", "Bo", table=table)) == PASSED
    assert refusal(bo.post("/matches", {"table": table})) == PASSED
    assert refusal(bo.post(f"/matches/{waiting['id']}/join")) == PASSED
    assert table not in [item["table"] for item in club.inbox("Bo")]
    ok(club.boss.post(f"/matches/{waiting['id']}/finish"))
    assert refusal(ada.post("/matches", {"table": table})) == PASSED
    ok(club.decide("Di", "confirm", in_time))
    assert club.column("points") == {"Cy": 3, "Di": 1}

    ok(night.change(f"/rounds/{number}", closes_at=None))
    assert ok(ada.post("/matches", {"table": table}), 201)["status"] == "waiting"


def test_confirming_calls_off_a_match_that_is_waiting_at_the_table(club, night):
    _, table = meeting(night, "Ada", "Bo")
    ok(club.clients["Bo"].post("/matches", {"table": table}), 201)
    ok(club.decide("Bo", "confirm", club.report("Ada", "Ada", "Bo", table=table)))
    assert sorted(Match.objects.values_list("status", flat=True)) == ["abandoned", "finished"]


def test_withdrawing_is_no_way_out_of_a_reported_loss(club, night):
    report = club.report("Ada", "Ada", "Bo", table=meeting(night, "Ada", "Bo")[1])
    night.withdraw("Bo", by=club.clients["Bo"])
    assert club.column("walkovers")["Ada"] == 1
    ok(club.decide("Kim", "confirm", report))
    assert [club.column(f)["Ada"] for f in ("walkovers", "wins", "points")] == [0, 1, 3]


@pytest.mark.parametrize("event", ["result", "absence", "drop", "cancel"])
def test_a_report_that_events_overtake_leaves_the_inbox(club, event):
    night = club.fixtures("Ada Bo")
    [table] = night.rounds()[0]["tables"]
    report = club.report("Ada", "Ada", "Bo", table=table["id"])
    answer = {
        "result": lambda: night.send_result(table, "Ada", "Bo"),
        "absence": lambda: night.absent(1, "Bo"),
        "drop": lambda: night.boss.request("DELETE", f"{night.path}/rounds/1"),
        "cancel": lambda: night.post("cancel"),
    }[event]()
    assert (answer.status_code < 300, club.inbox("Bo")) == (True, [])
    assert club.read(report)["status"] == ("confirmed" if event == "result" else "rejected")
    club.decide("Bo", "confirm", report)
    assert Match.objects.count() == (event == "result")
