"""schemathesis against a real server, following the schema's links through real matches."""

from collections import Counter
from itertools import cycle
from random import Random

import pytest
import schemathesis
from schemathesis.engine import Status, events, from_schema

from config.http.schema.examples import EXAMPLES
from games.models import Tournament
from games.models.webhook import Webhook, WebhookDelivery
from players.core.api.fields import UUID_PATTERN
from tests.fuzz.effort import EFFORT, SEED
from tests.fuzz.scene import Scene
from tests.support.random_play import random_move
from tests.support.server import serving

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]
#: A stream never ends, and the other two would leave every later request a 401.
LEFT_OUT = ["streamMatch", "streamMe", "streamLeague", "eraseMe", "revokeToken"]
#: With fewer links to choose from, a walk gets further into a match.
PLAYING = {"operation_id": ["createMatch", "roll", "keep", "give", "crown", "react"]}
#: A legal body for a move, from the roll's answer. OpenAPI Generator refuses a link that has one.
LINKED_BODIES = {
    "keep": {"faces": "$response.body#/state/rolled"},
    "give": {"to": ["$response.body#/awaiting/0/targets/0"]},
    "crown": {"to": "$response.body#/awaiting/0/targets/0"},
    "react": {"seat": "$response.body#/awaiting/0/seat"},
    "call": {"seat": "$response.body#/state/may_call/0"},
}


class Guide:
    """Random ids name nothing and random seats make no match, so most get real ones instead."""

    def __init__(self, scene):
        self.scene, self.rng = scene, Random(SEED)
        self.new_matches = cycle(EXAMPLES["createMatch"].values())

    def steer(self, case):
        if self.rng.random() < 0.15:
            return
        linking = case.meta.phase.name == "stateful"
        if linking:
            case.headers.pop("If-Match", None)
            case.headers.pop("Idempotency-Key", None)
        if linking and case.path.endswith("/roll") and self.rng.random() < 0.7:
            case.body = {}
        if linking and case.path.endswith("/matches") and case.method == "POST":
            case.body, case.media_type = next(self.new_matches), "application/json"
        elif case.path_parameters and not (linking and self.names_a_match(case)):
            self.prepare(case.path)
            case.path_parameters = self.scene.names_in(case.path)

    def names_a_match(self, case):
        named = str(case.path_parameters.get("id"))
        return UUID_PATTERN.fullmatch(named) and self.scene.ada.get(f"/matches/{named}").ok

    def prepare(self, path):
        """Replace what an earlier request has used up."""
        scene = self.scene
        if "/matches/" in path:
            self.play_on()
        elif "/webhooks/" in path and not Webhook.objects.filter(id=scene.webhook).exists():
            scene.add_a_webhook()
        elif "/tournaments/" in path and Tournament.objects.get(id=scene.tournament).is_over:
            scene.tournament = scene.tournament_under_way()

    def play_on(self):
        table = self.scene.table
        table.match = table.read()
        if table.match["status"] != "playing" or self.rng.random() < 0.1:
            table.send("finish")
            self.scene.table = self.scene.ada.create(**next(self.new_matches))
        else:
            name, body = random_move(table.match, self.rng)
            table.send(name, **body)


@pytest.fixture(scope="module")
def server(tmp_path_factory, postgres):
    """It has no job process, so no webhook with a made-up URL is ever sent anything."""
    unsent = {"TREY_JOBS": "off", "TREY_WEBHOOKS": "managers"}
    yield from serving(tmp_path_factory, DATABASE_URL=postgres.url("test_trey"), **unsent)


@pytest.fixture
def scene(server, transactional_db):
    guide = Guide(Scene(server))

    @schemathesis.hook
    def before_call(context, case, kwargs):
        guide.steer(case)

    yield guide.scene
    schemathesis.hooks.unregister(before_call)
    assert not WebhookDelivery.objects.exclude(attempts=0).exists()


def run(scene, phases, examples, seed=SEED, **only):
    """Each request that was sent, with its answer. It fails if any check did."""
    config = schemathesis.Config.from_dict(
        {
            "seed": seed,
            "base-url": scene.ada.server.url,
            "suppress-health-check": ["all"],
            "headers": {"Authorization": f"Bearer {scene.ada.token}"},
            "checks": {"enabled": False, **{name: {"enabled": True} for name in CHECKS}},
            "generation": {
                "max-examples": examples,
                "database": "none",
                "no-shrink": True,
                "with-security-parameters": False,
            },
            "phases": {"enabled": False, **phases},
        }
    )
    document = scene.ada.get("/schema?format=json").json()
    links = document["paths"]["/api/v1/matches/{id}/roll"]["post"]["responses"]["200"]["links"]
    for move, body in LINKED_BODIES.items():
        links[move]["requestBody"] = body
    schema = schemathesis.openapi.from_dict(document, config=config).exclude(operation_id=LEFT_OUT)
    schema = schema.include(**only) if only else schema
    sent = []
    for event in from_schema(schema).execute():
        assert not isinstance(event, events.NonFatalError | events.FatalError), event.value
        if isinstance(event, events.ScenarioFinished):
            record = event.recorder
            checks = [check for each in record.checks.values() for check in each]
            assert not [each.failure_info for each in checks if each.status == Status.FAILURE]
            sent += [(record.cases[id], each.response) for id, each in record.interactions.items()]
    return sent


def report(sent):
    print(len(sent), "requests:", dict(Counter(answer.status_code for _, answer in sent)))


def test_generated_requests_get_no_500_and_no_answer_outside_the_schema(scene):
    phases = ["examples", "fuzzing", *(["coverage"] if EFFORT > 1 else [])]
    sent = run(scene, {name: {"enabled": True} for name in phases}, 2 * EFFORT)
    report(sent)
    done = {case.value.operation.label for case, answer in sent if answer.status_code < 300}
    print(len(done), "operations succeeded")
    assert len(done) > 20
    for subject in "/matches/", "/leagues/", "/tournaments/", "/webhooks/":
        assert any(subject in each for each in done), subject


@pytest.mark.parametrize("only", [PLAYING, {}][: min(EFFORT, 2)])
def test_nor_do_those_that_follow_links_through_matches_of_both_games(scene, only):
    stateful = {"enabled": True, "max-steps": 25, "inference": {"algorithms": []}}
    # More examples hardly make one run longer, so effort goes into more runs.
    seeds = range(SEED, SEED + EFFORT)
    sent = [each for seed in seeds for each in run(scene, {"stateful": stateful}, 5, seed, **only)]
    report(sent)
    done = [(case, answer) for case, answer in sent if answer.status_code in (200, 201)]
    linked = Counter(case.value.path.rpartition("/")[2] for case, _ in done if case.transition)
    print("By a link:", dict(linked))
    assert linked
    matches = [answer.json() for case, answer in done if case.value.method == "POST"]
    assert {match.get("game") for match in matches} >= {"threes", "three_man"}
