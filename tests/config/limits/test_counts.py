"""On a real server that allows 3 open matches, 4 guests and 12 events."""

from datetime import timedelta

import pytest
from django.utils import timezone

from players.models import StoredAnswer
from tests.config.limits.callers import together
from tests.support.api import ok, refusal, sign_up
from tests.support.server import wait_until

FULL = (409, "limit_reached")


@pytest.fixture
def host(capped_server):
    return sign_up("Host", capped_server)


@pytest.fixture
def friend(capped_server):
    return sign_up("Friend", capped_server)


def create(host, *seats):
    return host.post("/matches", {"variant": "threes", "seats": [host.seat, *seats]})


def test_matches_created_together_stop_at_the_limit_until_one_ends(host):
    assert together(12, lambda n: create(host, {"open": True})) == {201: 3, 409: 9}
    ok(host.post(f"/matches/{host.all('/matches')[0]['id']}/finish"))
    ok(create(host, {"open": True}), 201)
    assert refusal(create(host, {"open": True})) == FULL


def test_invitations_received_do_not_count(host, friend):
    for _ in range(3):
        ok(create(friend, host.seat), 201)
    for _ in range(3):
        ok(create(host, friend.seat), 201)


def test_guests_seated_together_stop_at_the_limit(host, friend):
    tables = [friend.create(seats=[{"open": True}] * 5) for _ in range(3)]

    def seat_a_guest(n):
        return tables[n % 3].send("join", host, code=tables[n % 3].join_code, guest=f"Guest {n}")

    assert together(12, seat_a_guest) == {200: 4, 409: 8}
    ok(create(host, {"guest": host.all("/players/me/guests")[0]["name"]}), 201)


def test_a_match_with_one_guest_too_many_leaves_none_behind(host):
    assert refusal(create(host, *({"guest": name} for name in "ABCDE"))) == FULL
    assert host.all("/players/me/guests") == []


def test_tokens_asked_for_together_stop_at_a_hundred(host):
    for _ in range(96):
        ok(host.post("/players/me/tokens"), 201)
    assert together(12, lambda n: host.post("/players/me/tokens")) == {201: 3, 409: 9}


@pytest.mark.parametrize(
    ("variant", "move", "status"),
    [
        ("threes", "finish", "abandoned"),
        ("threes", "leave", "finished"),
        ("three-man", "finish", "finished"),
    ],
)
def test_a_match_at_its_limit_of_events_can_only_be_ended(host, variant, move, status):
    table = host.create(variant, [{"guest": name} for name in "ABC"], real_dice=True)
    while table.match["version"] < 12:
        table.play_out(seed=table.match["version"], most=1)
    assert refusal(table.send("roll")) == refusal(table.send("undo")) == FULL
    while table.match["status"] == "playing":
        seat = table.match["awaiting"][0]["seat"]
        table.move(move, **({"seat": seat} if move == "leave" else {}))
    assert table.match["status"] == status


def test_coming_and_going_cannot_fill_a_waiting_match_without_end(host, friend):
    table = host.create(seats=[{"open": True}] * 2)
    while table.match["version"] < 12:
        table.join(friend, code=table.join_code)
        table.move("leave", friend)
    assert refusal(table.send("join", friend, code=table.join_code)) == FULL


def test_a_server_purges_expired_answers_unasked(orm_database_url, start_server):
    player = sign_up()
    for key, hours in ("old", 26), ("recent", 23):
        made = timezone.now() - timedelta(hours=hours)
        StoredAnswer.objects.create(player_id=player.id, key=key, status=200, created_at=made)
    start_server(DATABASE_URL=orm_database_url, TREY_JOBS="on")
    wait_until(lambda: [answer.key for answer in StoredAnswer.objects.all()] == ["recent"])
