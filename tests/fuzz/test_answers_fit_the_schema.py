"""Strictly: a field, value, code or header that the schema does not declare is a fault."""

import json
import re
from random import Random

import pytest
from django.utils import timezone

from games.matches.clocks import run_clocks
from games.models import Match
from games.models.webhook import WebhookDelivery
from games.rules.registry import GAMES
from games.stats.reviews.storage import store_due_reviews
from games.webhooks.senders import body_of
from tests.fuzz.contract import faults, operations, schema
from tests.fuzz.effort import EFFORT, SEED
from tests.fuzz.junk import NEW_MATCH
from tests.fuzz.scene import Scene
from tests.players.test_oauth import query_with
from tests.support.api import Client, ok, sign_up
from tests.support.random_play import random_options

STREAMS = {"streamMatch", "streamMe", "streamLeague"}
#: Headers that belong to HTTP itself or to browsers, and say nothing to a client of this API.
PLUMBING = re.compile(
    r"content-(type|length)|vary|access-control-.*|cross-origin-.*|referrer-policy"
    r"|x-(content-type|frame)-options"
)
#: Each takes away something that the others need.
LAST = {"promoteGuest", "deleteWebhook", "cancelTournament", "finishTournament"}


@pytest.fixture
def answered(monkeypatch, db):
    """Checks every answer that a `Client` gets, and collects the operations that succeeded."""
    request, succeeded = Client.request, set()
    routes = sorted(operations(), key=lambda each: "{" in each.path)
    routes = [(each, re.compile(re.sub(r"{\w+}", "[^/]+", each.path))) for each in routes]

    def checked(client, method, path, *more, **options):
        response = request(client, method, path, *more, **options)
        path = response.request["PATH_INFO"]
        operation = next(o for o, route in routes if o.method == method and route.fullmatch(path))
        status = response.status_code
        declared = operation.described["responses"]["4XX" if 400 <= status < 500 else str(status)]
        if body := response.getvalue():
            kind = response["Content-Type"].partition(";")[0]
            assert not faults_in(body, kind, declared["content"][kind]), operation.id
        assert not undeclared_headers(response, declared), (operation.id, status)
        if status < 300:
            succeeded.add(operation.id)
        return response

    monkeypatch.setattr(Client, "request", checked)
    return succeeded


def faults_in(body, kind, declared):
    if row := declared.get("x-item-schema"):
        return [fault for line in body.splitlines() for fault in faults(row, json.loads(line))]
    return faults(declared["schema"], json.loads(body) if kind.endswith("json") else body.decode())


def undeclared_headers(response, declared):
    sent = {name.lower() for name in response.headers if not PLUMBING.fullmatch(name.lower())}
    # DRF names the methods in every answer, but only a 405 is asked to.
    sent -= set() if response.status_code == 405 else {"allow"}
    return sent - {name.lower() for name in declared["headers"]}


def read_all_of(table):
    narrated = "?narrate=true", "/events?limit=200&narrate=true"
    for part in *narrated, "/rounds", "/export", "/advice", "/review", "/rules":
        table.host.get(table.path + part)


def play_at_random(host, game, seed):
    rng = Random(seed)
    seats = [host.seat, *({"guest": name} for name in "BCD"[: rng.randint(2, 3)])]
    dice = rng.choice([{"seed": seed}, {"real_dice": True}])
    table = host.create(game.key.replace("_", "-"), seats, rules=random_options(game, rng), **dice)
    for stretch in range(3):
        table.play_out(seed + stretch, most=15, calls=0.1, leaves=0.01)
        table.send("undo")
        Match.objects.exclude(deadline=None).update(deadline="2020-01-01T00:00Z")
        run_clocks()
        table.match = table.read()
        read_all_of(table)
    table.send("finish")
    read_all_of(table)


def play_every_move_of_three_man(host):
    seats = [host.seat, {"guest": "B"}, {"guest": "C"}]
    table = host.create("three-man", seats, seed=1)
    table.play_out(most=60, calls=0.2).move("leave", seat=0)
    row = ["take_hat", "hand_out", "thumb"]
    rules = {"opening": "none", "fouls": "hat", "table": {"6:6": row}, "notes": {"6:6": "Stand"}}
    ok(host.post("/variants/preview", {"game": "three_man", "rules": rules}))
    table = host.create("three-man", seats, real_dice=True, rules=rules)
    table.move("roll", faces=[6, 6])
    table.move("hand_out", to=[1])
    table.move("foul", seat=2, cause="rule")
    read_all_of(table)


def come_and_go(host, friend):
    seats = [host.seat, {"guest": "B"}, {"guest": "C"}]
    table = host.create("three-man", seats, late_arrivals=True, real_dice=True)
    table.join(friend, code=table.read("/code")["code"])
    ok(table.send("remove?narrate=true", seat=3))
    ok(table.send("invite", seat=3))
    table.join(friend)
    read_all_of(table)
    ok(host.post("/matches/check", NEW_MATCH))


def sign_in_again(player):
    for kind in "recovery", "device":
        code = ok(player.post(f"/players/me/{kind}-code"), 201)["code"]
        ok(Client().post("/players/recover", {"code": code}), 201)
    on_loopback = {"Host": "localhost:8000"}
    ok(player.post("/players/me/authorizations", {"query": query_with()}, on_loopback), 201)


def gather_a_table(host, friend):
    table = host.create(seats=[host.seat, {"bot": "easy"}, *[{"open": True}] * 2], listed=True)
    ok(friend.get("/matches/open"))
    table.join(friend)
    table.move("free", seat=2)
    ok(friend.post("/matches/join", {"code": table.read("/code")["code"]}))
    for move in "start", "roll":
        table.move(move)
    read_all_of(table)
    table.move("finish")
    ok(table.send("rematch"), 201)
    ok(table.send("rematch", friend))
    table.read("/rematch")


def run_the_league(scene):
    def post(path, status, **body):
        return ok(scene.ada.post(path, body), status)

    members = "/leagues/club/members"
    gil, hal, ivy = (
        post(members, 201, name=name, reference=name)["player"]["id"]
        for name in ("Gil", "Hal", "Ivy")
    )
    post(members, 200, name="Gil", reference="Gil")
    post(f"{members}/{ivy}/merge", 200, into=hal)
    post(f"{members}/{ivy}/unmerge", 200)
    scene.ada.request("DELETE", f"{members}/{ivy}")
    results = [{"player": gil, "place": 1, "total": 40, "turns": 3}, {"player": hal, "place": 2}]
    match = post("/leagues/club/results", 201, variant="threes", results=results)["id"]
    for correction in "void", "restore":
        post(f"/matches/{match}/{correction}", 200, reason="Why")
    post(f"/matches/{match}/amend", 201, reason="Why", results=results)
    post("/leagues/club/seasons", 201, name="Old", starts_on="2001-01-01", ends_on="2001-02-01")
    post("/leagues/club/adjustments", 201, player=gil, points=-0.5, on="2024-01-01", reason="Why")


def run_a_tournament(scene):
    ada, path = scene.ada, f"/tournaments/{scene.tournament_under_way()}"
    pairs = [scene.entrants[:2], scene.entrants[2:]]
    ok(ada.request("PATCH", f"{path}/rounds/2", {"tables": pairs}))
    ok(ada.get(f"{path}/rounds/2"))
    assert ada.request("DELETE", f"{path}/rounds/2").status_code == 204
    for table in ok(ada.get(f"{path}/rounds/1"))["tables"]:
        if ada.id not in table["players"]:
            for mark in "absent", "present":
                ok(ada.post(f"{path}/rounds/1/{mark}", {"players": table["players"][:1]}))
            match = scene.made("/matches", table=table["id"])
            ok(ada.post(f"/matches/{match}/finish"))
        results = [{"player": each, "place": n} for n, each in enumerate(table["players"], 1)]
        scene.made("/leagues/club/results", table=table["id"], results=results)
    ok(ada.post(f"{path}/finish"))
    for part in "", "/rounds", "/standings":
        ok(ada.get(path + part))
    ok(ada.get(f"/leagues/club/stats?tournament={path.rpartition('/')[2]}"))
    ok(ada.post(f"{path}/reopen"))


def play_between_nights(scene):
    """It leaves fixtures with a walkover, and a report of each status."""
    ada, path = scene.ada, f"/tournaments/{scene.open_tournament(walkovers_count=True)}"
    ok(ada.post(f"{path}/schedule", {"first_closes_at": "2100-01-01", "every_days": 7}))
    ok(ada.post(f"{path}/rounds/1/absent", {"players": [ada.id]}))
    ok(ada.request("PATCH", f"{path}/rounds/2", {"closes_at": None}))
    ok(ada.get(f"{path}/rounds"))
    for verdict in "reject", "confirm":
        ok(ada.post(f"/reports/{scene.report_of_a_win_by(scene.members[1])}/{verdict}"))


def check_what_webhooks_would_be_sent(scene):
    """The bodies are made, and sent nowhere."""
    last = scene.result.match["version"]
    about = [{"match_id": scene.result.id, "first": 1, "last": last}, {}]
    about += [{"league": scene.league, "last": each.number} for each in scene.league.changes.all()]
    for each in about:
        delivery = WebhookDelivery(webhook_id=scene.webhook, created_at=timezone.now(), **each)
        described = schema()["webhooks"][delivery.type]["post"]["requestBody"]["content"]
        assert not faults(described["application/json"]["schema"], json.loads(body_of(delivery)))


def test_every_operation_answers_as_the_schema_says(answered):
    scene, friend = Scene(), sign_up("Flo")
    ada = scene.ada
    for game in GAMES.values():
        for seed in range(SEED, SEED + 3 * EFFORT):
            play_at_random(ada, game, seed)
    play_every_move_of_three_man(ada)
    gather_a_table(ada, friend)
    come_and_go(ada, friend)
    sign_in_again(friend)
    real = ada.create(real_dice=True)
    real.turn(3, 3, 3, 3, 3)
    real.move("undo")
    store_due_reviews()
    read_all_of(scene.result)
    ok(friend.post("/leagues/club/join", {"code": scene.league.join_code}))
    ada.get(f"/players/{scene.members[0].id}/stats")
    ada.get("/players/me/stats")
    run_the_league(scene)
    run_a_tournament(scene)
    play_between_nights(scene)
    check_what_webhooks_would_be_sent(scene)
    # Reads go first, while there is most to read.
    for each in sorted(operations(), key=lambda each: (each.id in LAST, each.method != "GET")):
        if each.id not in STREAMS | {"eraseMe", "revokeOtherTokens"}:
            name = {"name": "Gus"} if each.method == "PATCH" else None
            response = ada.request(each.method, scene.path_of(each), name)
            if "304" in each.described["responses"] and "ETag" in response:
                ada.get(scene.path_of(each), {"If-None-Match": response["ETag"]})
    for path in "/players/me/tokens", "/players/me":
        friend.request("DELETE", path)
    assert answered == {each.id for each in operations()} - STREAMS


def test_an_undeclared_field_or_value_or_a_bad_time_would_be_noticed(ada):
    match, described = ada.create().read(), {"$ref": "#/components/schemas/Match"}
    assert not faults(described, match)
    assert faults(described, match | {"state": match["state"] | {"secret": "00"}})
    assert faults(described, match | {"created_at": "today"})
    assert faults(described, match | {"status": "paused"})
    event = {"number": 1, "at": match["created_at"], "type": "toasted"}
    assert faults({"$ref": "#/components/schemas/Event"}, event)
