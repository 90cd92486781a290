"""A member reports a result, and it counts once the right person confirms it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match, Report
from games.reports import lifecycle
from tests.games.matches.test_simultaneous_requests import at_once
from tests.games.reports.reporting_club import ReportingClub
from tests.support.api import Client, ok, pointers, refusal, sign_up

FORBIDDEN, CONFLICT = (403, "forbidden"), (409, "report_conflict")


def day(ago):
    return str(timezone.now().date() - timedelta(days=ago))


def test_a_report_counts_for_nothing_until_the_loser_confirms_it_from_their_inbox(club):
    results = club.placings("Ada", "Bo")
    results[0] |= {"total": 12, "turns": 3}
    report = club.report("Ada", results=results, played_at=day(2), reference="R1")
    assert (report["status"], report["match"], club.column("points")) == ("pending", None, {})
    assert club.inbox("Ada") == club.inbox("Kim") == []
    [item] = club.inbox("Bo")
    assert (item["kind"], item["report"], item["league"]) == ("report", report["id"], club.slug)
    assert item["text"].endswith("Ada reports a result: 1st Ada (12 in 3 turns), 2nd Bo.")

    confirmed = ok(club.decide("Bo", "confirm", report))
    match = ok(club.boss.get(f"/matches/{confirmed['match']}"))
    assert (confirmed["status"], confirmed["decided_by"]) == ("confirmed", club.clients["Bo"].id)
    assert (match["dice"]["source"], match["reference"], match["played_at"][:10]) == (
        "reported",
        "R1",
        day(2),
    )
    assert (club.column("points"), club.column("mean_total")["Ada"]) == ({"Ada": 3, "Bo": 1}, 4)
    assert club.inbox("Bo") == []
    assert ok(club.decide("Kim", "confirm", report)) == confirmed
    assert refusal(club.decide("Bo", "reject", report)) == CONFLICT


@pytest.mark.parametrize(
    ("sender", "places", "able"),
    [
        ("Ada", ["Ada", "Bo", "Cy"], {"Bo", "Cy", "Kim", "Boss"}),
        ("Bo", ["Ada", "Bo Di", "Cy"], {"Cy", "Kim", "Boss"}),
        ("Cy", ["Ada", "Bo Cy"], {"Ada", "Bo", "Kim", "Boss"}),
        ("Ada", ["Kim", "Boss", "Ada", "Bo"], {"Bo"}),
        ("Boss", ["Boss", "Bo"], {"Bo", "Kim"}),
    ],
)
def test_who_may_confirm_and_who_may_reject(club, sender, places, able):
    for how, expected in ("reject", able | {sender}), ("confirm", able):
        report = club.report(sender, *places)
        answers = {name: club.decide(name, how, report).status_code for name in club.clients}
        assert answers == {name: 200 if name in expected else 403 for name in club.clients}
    assert Match.objects.count() == 1


def test_a_rejected_report_stays_rejected_and_a_right_one_can_follow(club):
    wrong = club.report("Ada", "Ada", "Bo")
    assert ok(club.decide("Bo", "reject", wrong))["status"] == "rejected"
    assert refusal(club.decide("Bo", "confirm", wrong)) == CONFLICT
    assert refusal(club.decide("Boss", "confirm", wrong)) == CONFLICT
    ok(club.decide("Ada", "confirm", club.report("Bo", "Bo", "Ada")))
    assert club.column("points") == {"Bo": 3, "Ada": 1}
    rejected = club.boss.all(f"{club.path}/reports?status=rejected&status=pending")
    assert [each["id"] for each in rejected] == [wrong["id"]]


def test_the_same_result_from_both_players_is_one_match(club):
    first = club.report("Ada", "Ada", "Bo", played_at=day(1))
    assert club.report("Bo", "Bo", "Ada")["id"] != first["id"]
    assert club.report("Bo", "Ada", "Bo", ranked=False)["id"] != first["id"]
    assert club.report("Bo", "Ada", "Bo", played_at=day(5))["id"] != first["id"]
    second = club.report("Bo", "Ada", "Bo")
    assert (second["id"], second["status"]) == (first["id"], "confirmed")
    assert Match.objects.count() == 1


def test_the_winners_agreement_neither_confirms_nor_doubles_a_report(club):
    first = club.report("Bo", "Ada", "Bo", "Cy")
    assert club.report("Ada", "Ada", "Bo", "Cy") == first


def test_the_same_result_sent_twice_in_a_day_is_two_matches_with_a_warning(club):
    first, second = (club.report("Ada", "Ada", "Bo") for _ in range(2))
    assert (first["note"], second["note"]) == ("", lifecycle.TWIN)
    assert club.inbox("Bo")[1]["text"].endswith(lifecycle.TWIN)
    for report in first, second:
        ok(club.decide("Bo", "confirm", report))
    assert club.column("wins")["Ada"] == 2
    assert club.report("Bo", "Ada", "Bo")["note"] == lifecycle.TWIN


def test_a_result_that_a_scorekeeper_enters_meanwhile_is_not_counted_again(club):
    report = club.report("Ada", "Ada", "Bo")
    entered = club.result("Ada", "Bo", at=timezone.now())
    assert ok(club.decide("Bo", "confirm", report))["match"] == str(entered.id)
    assert club.column("wins")["Ada"] == 1


def test_weekly_caps_hold(db):
    club = ReportingClub(weekly_pair_cap=1)
    for report in [club.report("Ada", "Ada", "Bo"), club.report("Bo", "Bo", "Ada")]:
        ok(club.decide("Kim", "confirm", report))
    assert list(Match.objects.order_by("created_at").values_list("ranked")) == [(True,), (False,)]


def test_what_cannot_be_reported(club):
    assert refusal(club.send("Kim", "Ada", "Bo")) == FORBIDDEN
    assert pointers(club.send("Ada", "Ada Bo")) == ["#/results"]
    assert pointers(club.send("Ada", "Ada", "Ada")) == ["#/results/1/player"]
    assert pointers(club.send("Ada", "Ada", "Bo", variant="three-man")) == ["#/results"]
    for played_at in day(15), day(-2):
        assert pointers(club.send("Ada", "Ada", "Bo", played_at=played_at)) == ["#/played_at"]
    ok(club.boss.request("PATCH", club.path, {"member_reports": False}))
    assert refusal(club.send("Ada", "Ada", "Bo")) == FORBIDDEN
    assert not Report.objects.exists()


def test_a_report_whose_variant_has_been_ruled_out_says_so_and_stays_pending(club):
    report = club.report("Ada", "Ada", "Bo")
    ok(club.boss.request("PATCH", club.path, {"variants": ["three-man"]}))
    assert refusal(club.decide("Bo", "confirm", report)) == CONFLICT
    assert club.read(report)["status"] == "pending"


@pytest.mark.parametrize("public", [True, False])
def test_only_its_players_and_scorekeepers_know_of_a_report(db, public):
    club, stranger = ReportingClub(public=public), sign_up("Zed")
    changes = club.boss.all(f"{club.path}/changes")
    report = club.report("Ada", "Ada", "Bo")
    listed = {name: len(each.all(f"{club.path}/reports")) for name, each in club.clients.items()}
    assert listed == {"Ada": 1, "Bo": 1, "Cy": 0, "Di": 0, "Kim": 1, "Boss": 1}
    assert club.boss.all(f"{club.path}/changes") == changes
    assert Client().get(f"{club.path}/reports").status_code == 401
    for answer in stranger.get(f"{club.path}/reports"), stranger.post(f"{club.path}/reports", {}):
        assert answer.status_code == (403 if public else 404)
    for client in stranger, club.clients["Cy"]:
        assert client.get(f"/reports/{report['id']}").status_code == 404
    for how in "confirm", "reject":
        assert stranger.post(f"/reports/{report['id']}/{how}").status_code == 404


def test_an_app_needs_play_to_report_and_manage_to_confirm_for_others(club):
    apps = {name: club.clients[name].limited("play") for name in ("Ada", "Bo", "Kim")}
    club.clients |= apps | {"Di": club.clients["Di"].limited("read")}
    assert refusal(club.send("Di", "Di", "Bo")) == (403, "insufficient_scope")
    report = club.report("Ada", "Ada", "Bo")
    assert refusal(club.decide("Kim", "confirm", report)) == FORBIDDEN
    assert ok(club.decide("Bo", "confirm", report))["status"] == "confirmed"


def test_a_senders_reports_are_bounded(club, monkeypatch):
    for name, most in ("MOST_PENDING", 2), ("MOST_A_DAY", 3), ("REJECTED_KEPT", 1):
        monkeypatch.setattr(lifecycle, name, most)
    sent = [club.report("Ada", "Ada", "Bo") for _ in range(2)]
    assert refusal(club.send("Ada", "Ada", "Cy")) == (409, "limit_reached")
    Report.objects.update(created_at=timezone.now() - timedelta(days=2))
    for report in sent:
        ok(club.decide("Ada", "reject", report))
    for _ in range(3):
        ok(club.decide("Cy", "confirm", club.report("Ada", "Ada", "Cy")))
    assert refusal(club.send("Ada", "Ada", "Cy")) == (409, "limit_reached")
    assert Report.objects.filter(status="rejected").count() == 1


@pytest.mark.django_db(transaction=True)
def test_confirmations_at_once_make_one_match():
    club = ReportingClub()
    report = club.report("Ada", "Ada", "Bo", "Cy")
    answers = at_once(lambda name: club.decide(name, "confirm", report), ["Bo", "Cy", "Kim"])
    assert {ok(each)["match"] for each in answers} == {str(Match.objects.get().id)}
    both = at_once(lambda name: club.send(name, "Di", "Ada"), ["Di", "Ada"])
    assert sorted(ok(each, 201)["status"] for each in both) == ["confirmed", "pending"]
    assert Match.objects.count() == 2
