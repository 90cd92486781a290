"""A report follows its members through claims, merges, deletions and erasure."""

import json

from games.leagues.members.memberships import delete_member, suspend
from games.leagues.members.merges import merge, unmerge
from games.models import Report
from players.models import StoredAnswer
from tests.games.leagues.club import body_of
from tests.support.api import ok, refusal, sign_up
from tests.support.factories import OLGA


def test_whoever_claims_the_losers_place_can_confirm(club):
    report = club.report("Ada", "Ada", "Ed")
    club.clients["Ed"] = ed = sign_up("Edward")
    ok(club.claim(ed, "Ed"))
    assert [item["report"] for item in club.inbox("Ed")] == [report["id"]]
    assert ok(club.decide("Ed", "confirm", report))["results"][1]["player"]["id"] == ed.id


def test_a_report_follows_a_merge_and_its_undoing(club):
    report = club.report("Ada", "Ada", "Bob")
    merge(club["Bob"], club["Bo"], OLGA)
    assert club.read(report)["confirmers"] == [club.clients["Bo"].id]
    unmerge(club["Bob"], OLGA)
    assert refusal(club.decide("Bo", "confirm", report)) == (403, "forbidden")
    merge(club["Bob"], club["Cy"], OLGA)
    ok(club.decide("Cy", "confirm", report))
    assert club.column("points") == {"Ada": 3, "Cy": 1}


def test_claiming_the_opponents_place_does_not_let_the_sender_confirm(club):
    report = club.report("Ada", "Ada", "Ed", "Bo")
    ok(club.claim(club.clients["Ada"], "Ed"))
    assert club.read(report)["note"] == "Two of its players have been merged into one."
    assert refusal(club.decide("Ada", "confirm", report)) == (409, "report_conflict")


def test_a_suspension_closes_a_report_and_a_deletion_takes_it_away(club):
    with_bo, with_cy = club.report("Ada", "Ada", "Bo"), club.report("Cy", "Ada", "Cy")
    decided = club.report("Ada", "Ada", "Di")
    ok(club.decide("Kim", "confirm", decided))
    suspend(club["Bo"], OLGA)
    assert [club.read(each)["status"] for each in (with_bo, with_cy)] == ["rejected", "pending"]
    for name in "Bo", "Cy", "Kim":
        delete_member(club[name], OLGA)
    assert [str(each.id) for each in Report.objects.all()] == [decided["id"]]
    assert club.inbox("Ada") == []


def test_reports_are_in_a_download_and_erasure_leaves_no_name_in_them(club):
    ada, bo = club.clients["Ada"], club.clients["Bo"]
    done = club.report("Ada", "Ada", "Bo")
    ok(bo.post(f"/reports/{done['id']}/confirm", headers={"Idempotency-Key": "k"}))
    waiting = club.report("Ada", "Ada", "Cy", reference="Ada's kitchen")
    download = json.loads(body_of(ada.get("/players/me/export")))
    assert download["reports"] == [club.read(done), club.read(waiting)]

    assert ada.request("DELETE", "/players/me").status_code == 204
    left = club.boss.all(f"{club.path}/reports")
    assert [each["status"] for each in left] == ["rejected", "confirmed"]
    assert "Ada" not in json.dumps(left) + str(bytes(StoredAnswer.objects.get().body))
    assert club.inbox("Cy") == []
