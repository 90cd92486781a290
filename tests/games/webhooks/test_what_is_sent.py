import json
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.leagues.access import OPERATOR
from games.leagues.members.managers import create_league_token, set_manager
from games.leagues.members.memberships import delete_member, suspend
from games.leagues.results import Importing, NewResult, record
from games.matches import moves
from games.matches.clocks import run_clocks
from games.matches.store import sql
from games.models import Match, Variant
from games.models.webhook import WebhookCursor
from games.webhooks import deliveries
from games.webhooks.endpoints import create_webhook
from tests.games.leagues.club import A_WEDNESDAY, Club
from tests.games.webhooks.receiver import send_what_is_due, skip_the_waits
from tests.support.api import Client, ok, sign_up


def up_to_now(table, first=1):
    return list(range(first, table.read()["version"] + 1))


@pytest.mark.parametrize("variant", ["threes", "three-man-dry"])
def test_every_event_is_sent_narrated_and_in_order(ada, hook, variant, monkeypatch):
    monkeypatch.setattr(deliveries, "MOST_EVENTS", 5)
    table = ada.create(variant, seed=1, reference="#pub")
    for _ in range(2):
        table.play_out(most=4)
        send_what_is_due()
    assert not any(each["data"]["match"]["dice"]["secret"] for each in hook.taken)
    table.move("finish")
    send_what_is_due()
    assert hook.events(table) == ada.all(f"{table.path}/events?narrate=true")
    last = hook.taken[-1]
    assert last["data"]["match"] == table.read("?narrate=true")
    assert (last["timestamp"], last["path"]) == (last["data"]["events"][-1]["at"], "/in?key=1")
    assert not WebhookCursor.objects.exists()


def test_a_move_in_mid_match_writes_nothing_for_webhooks(ada, hook, monkeypatch):
    table, statements, statement = ada.create(), [], sql.statement
    monkeypatch.setattr(sql, "statement", lambda n: statements.append(statement(n)) or statement(n))
    table.move("roll")
    table.move("finish")
    assert ["webhook" in each for each in statements] == [False, True]


def test_what_is_rolled_back_is_not_sent(ada, hook):
    with transaction.atomic():
        ada.create()
        transaction.set_rollback(True)
    send_what_is_due()
    assert hook.tried == []


def test_a_webhook_added_between_a_moves_read_and_its_write_hears_of_it(
    ada, new_receiver, monkeypatch
):
    table, hook, decide = ada.create(), new_receiver(), moves.decide
    first = table.match["version"] + 1

    def decide_slowly(*arguments):
        hook.secret = create_webhook(ada.id, hook.url).secret
        return decide(*arguments)

    monkeypatch.setattr(moves, "decide", decide_slowly)
    table.move("roll")
    send_what_is_due()
    assert hook.numbers(table) == up_to_now(table, first)


def test_a_timeout_is_sent(ada, hook):
    run_clocks()
    table = ada.create(rules={"move_seconds": 30})
    send_what_is_due()
    Match.objects.update(deadline=timezone.now() - timedelta(seconds=1))
    run_clocks()
    send_what_is_due()
    assert hook.taken[-1]["data"]["events"][0]["type"] == "timed_out"
    assert hook.numbers(table) == up_to_now(table)


def test_an_invitation_sends_nothing_and_a_seat_sends_until_it_is_given_up(ada, hook):
    cy = sign_up("Cy")
    table = cy.create(seats=[cy.seat, ada.seat, {"open": True}])
    cy.create(seats=[cy.seat, ada.seat]).move("finish")
    send_what_is_due()
    assert hook.tried == []
    table.join(ada)
    table.move("leave", ada)
    table.move("finish")
    send_what_is_due()
    assert [event["type"] for event in hook.events(table)] == ["joined", "left"]


def test_a_guests_seat_and_a_late_arrival_count(ada, hook):
    table = sign_up("Cy").create("three-man-dry", late_arrivals=True)
    first = table.match["version"] + 1
    table.join(ada, code=table.join_code, guest="Di")
    table.move("roll")
    send_what_is_due()
    assert hook.numbers(table) == up_to_now(table, first)


def test_a_reopened_match_is_followed_again(ada, hook):
    table = ada.create(real_dice=True, rules={"target": 1})
    table.turn(3, 3, 3, 3, 1)
    table.turn(5, 5, 5, 5, 4)
    send_what_is_due()
    table.move("undo", reopen=True)
    send_what_is_due()
    assert hook.numbers(table) == up_to_now(table)
    assert hook.taken[-1]["data"]["match"]["status"] == "playing"


def test_a_league_token_hears_each_change_and_only_the_types_asked_for(db, new_receiver):
    club = Club()
    club.result("Ada", "Bo")
    program = Client(create_league_token(club.league, "Bot", OPERATOR)[1])
    changes = new_receiver().register(program, types=["league.changed"])
    matches = new_receiver().register(program, types=["match.moved"])
    before = club.league.changes.count()
    table = club.create(program, "Ada", "Cy")
    table.move("leave", seat=0)
    send_what_is_due()
    assert changes.changes() == program.all(f"{club.path}/changes?after={before}")
    assert [each["data"]["league"] for each in changes.taken] == [club.slug] * 2
    assert {each["type"] for each in matches.taken} == {"match.moved"}


def test_a_manager_hears_of_a_league_only_while_they_manage_it(db, new_receiver):
    club = Club()
    hook = new_receiver().register(club.account("Ada"))
    club.result("Bo", "Cy")
    set_manager(club["Ada"], True, OPERATOR)
    club.result("Bo", "Cy")
    send_what_is_due()
    club.result("Bo", "Cy")
    set_manager(club["Ada"], False, OPERATOR)
    send_what_is_due()
    assert [change["type"] for change in hook.changes()] == ["members", "result"]


def test_results_from_paper_are_sent_whether_written_alone_or_in_bulk(db, new_receiver):
    club = Club()
    hook = new_receiver().register(club.account("Ada"))
    alone = club.result("Ada", "Bo")
    result = NewResult(Variant.objects.get(slug="threes"), club.seats("Ada", "Bo"), A_WEDNESDAY)
    [bulk] = record(club.league, [result], OPERATOR, Importing())
    send_what_is_due()
    sent = [(each["data"]["match"]["id"], len(each["data"]["events"])) for each in hook.taken]
    assert sorted(sent) == sorted([(str(alone.id), 3), (str(bulk.id), 3)])


def test_a_seat_that_is_claimed_in_mid_match_is_followed(ada, hook):
    club = Club()
    table = club.create(club.account("Keeper", role="scorekeeper"), "Ada", "Bo")
    first = table.match["version"] + 1
    assert club.claim(ada, "Ada").status_code in (200, 201)
    table.move("roll")
    send_what_is_due()
    assert hook.numbers(table) == up_to_now(table, first)


def test_what_the_owner_may_not_read_by_then_is_withheld(db, new_receiver):
    club = Club(public=False)
    keeper = club.account("Keeper", role="scorekeeper")
    hook = new_receiver().register(keeper)
    table = club.create(keeper, "Ada", "Bo")
    suspend(club["Keeper"], by=OPERATOR)
    delete_member(club["Keeper"], OPERATOR)
    assert keeper.get(table.path).status_code == 404
    send_what_is_due()
    assert hook.tried == []
    assert [(each["status"], each["attempts"]) for each in hook.deliveries()] == [("failed", 0)]


def test_erasure_reaches_a_delivery_that_waits_or_is_sent_again(ada, hook):
    zed = sign_up("Zedekiah")
    table = ada.create(seats=[ada.seat, zed.seat])
    table.join(zed)
    send_what_is_due()
    table.move("roll")
    hook.answer = lambda message: 500
    send_what_is_due()
    assert all("Zedekiah" in json.dumps(each) for each in hook.tried)
    hook.answer, hook.taken = lambda message: 200, []
    zed.request("DELETE", "/players/me")
    ok(ada.post(f"{hook.path}/deliveries/{hook.tried[0]['id']}/resend"), 202)
    skip_the_waits()
    send_what_is_due()
    assert sorted(hook.numbers(table)) == up_to_now(table)
    assert "Zedekiah" not in json.dumps(hook.taken)
