"""`player.wanted` tells once of each new item."""

from datetime import timedelta

import pytest
from django.db.models import F

from games.models import Match
from games.webhooks import wanted
from tests.games.leagues.club import Club
from tests.games.reports.reporting_club import ReportingClub
from tests.games.tournaments.night import Night
from tests.games.webhooks.receiver import send_what_is_due, skip_the_waits
from tests.support.api import ok

WANTED = {"types": ["player.wanted"]}


@pytest.fixture
def hook(ada, new_receiver):
    return new_receiver().register(ada, **WANTED)


def sweep(after_seconds=0):
    Match.objects.update(moved_at=F("moved_at") - timedelta(seconds=after_seconds))
    wanted.queue_new_items()
    send_what_is_due()


def heard(hook):
    data = [each["data"] for each in hook.taken if each["type"] == "player.wanted"]
    return [(each["player"]["name"], each["item"]["kind"]) for each in data]


def test_only_a_webhook_that_asks_hears_and_only_of_what_is_new(ada, cy, new_receiver):
    cy.create(seats=[cy.seat, ada.seat])
    usual, hook = new_receiver().register(ada), new_receiver().register(ada, **WANTED)
    cy.create(seats=[cy.seat, ada.seat])
    sweep()
    sweep()
    player, item = ok(ada.get("/players/me")), ada.all("/players/me/inbox")[1]
    assert [each["data"] for each in hook.taken] == [{"player": player, "item": item}]
    assert [each["type"] for each in hook.deliveries()] == ["player.wanted"]
    assert usual.taken == []


def test_a_turn_is_told_once_and_only_if_it_is_still_awaited_after_ten_seconds(ada, hook):
    table = ada.create(real_dice=True)
    sweep(after_seconds=5)
    table.turn(1, 2, 3, 4, 5)
    sweep(after_seconds=5)
    assert heard(hook) == []
    sweep(after_seconds=5)
    table.move("roll", faces=[6] * 5)
    sweep(after_seconds=60)
    assert heard(hook) == [("Bo", "turn")]
    table.move("keep", faces=[6] * 5)
    sweep(after_seconds=10)
    assert len(heard(hook)) == 2


def test_a_race_is_never_told(ada, hook):
    table = ada.create("three-man", [{"guest": name} for name in "ABC"], real_dice=True)
    table.move("roll", faces=[3])
    table.move("roll", faces=[1, 4])
    sweep(after_seconds=60)
    assert heard(hook) == []


def test_a_manager_hears_of_members_in_that_league_alone(db, new_receiver):
    club = Club()
    ada, cy = club.account("Ada"), club.account("Cy")
    night = Night(club, "Ada Bo", table_size=2, rounds=1)
    owners = [night.boss, night.boss.limited("manage"), night.boss.limited("play"), cy]
    hooks = [new_receiver().register(each, **WANTED) for each in owners]
    night.start("Ada Bo")
    cy.create(seats=[cy.seat, ada.seat])
    club.create(cy, {"guest": "Di"}, cy)
    club.create(cy, cy, ada)
    sweep(after_seconds=10)
    members = [("Ada", "invitation"), ("Ada", "table"), ("Bo", "table")]
    assert [sorted(heard(each)) for each in hooks] == [members, members, [], [("Di", "turn")]]


def test_a_delivery_is_retried_only_while_its_item_waits(ada, cy, hook):
    hook.answer = lambda message: 500
    declined, _ = (cy.create(seats=[cy.seat, ada.seat]) for _ in "12")
    sweep()
    declined.move("leave", ada)
    hook.answer = lambda message: 204
    skip_the_waits()
    sweep()
    assert heard(hook) == [("Ada", "invitation")]
    errors = {each["status"]: each["error"] for each in hook.deliveries()}
    assert errors == {"delivered": None, "failed": "It was not sent, because it no longer waits."}


def test_two_sweeps_at_once_queue_one_delivery(ada, cy, hook, monkeypatch):
    def find_as_another_sweep_runs(whose):
        monkeypatch.undo()
        wanted.queue_new_items()
        return wanted.find(whose)

    cy.create(seats=[cy.seat, ada.seat])
    monkeypatch.setattr(wanted, "find", find_as_another_sweep_runs)
    sweep()
    assert heard(hook) == [("Ada", "invitation")]


def test_a_report_is_told_to_whoever_can_confirm_it_and_to_the_leagues_bot(db, new_receiver):
    club = ReportingClub()
    hooks = [
        new_receiver().register(club.clients[name], **WANTED) for name in ("Ada", "Bo", "Boss")
    ]
    club.report("Bo", "Cy", "Bo", "Ada")
    sweep()
    sweep()
    assert [heard(each) for each in hooks] == [[("Ada", "report")], [], [("Ada", "report")]]
