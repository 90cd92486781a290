"""`trey verify` on changed exports: one line and exit 1, unless nothing that counts changed."""

import io
import json
from random import Random

import pytest
from django.core.management import CommandError
from django.utils import timezone

from games.management.commands.verify import Command
from games.matches.paper_results import SeatResult
from games.models import Variant
from tests.fuzz.effort import EFFORT, SEED
from tests.fuzz.mutations import with_a_value_changed, with_bytes_changed
from tests.games.leagues.club import paper_result
from tests.support.api import ok
from tests.support.factories import LeagueFactory, MembershipFactory

GUESTS = [{"guest": name} for name in "ABC"]
#: Another value would be as legal, and might leave no other trace. So it is with a real die.
ONLY_IN_THE_LOG = {
    "joined": "seat",
    "started": "seats",
    "called": "seat",
    "reacted": "seat",
    "reported": "totals",
    "abandoned": "reason",
}


@pytest.fixture
def exports(ada, cy):
    tables = []
    for dice in {"seed": SEED}, {"real_dice": True}:
        for variant, rules in ("threes", {"target": 1}), ("three-man", {}):
            table = ada.create(variant, GUESTS, rules=rules, **dice)
            table.play_out(SEED, most=4).send("undo")
            table.play_out(SEED, most=25, calls=0.1, leaves=0.04).send("finish")
            tables.append(table)
    for moves in ["finish"], ["start", "roll", "finish"]:
        table = ada.create(seats=[{"open": True}, cy.seat, {"bot": "easy"}, ada.seat], seed=SEED)
        table.join(cy)
        for move in moves:
            table.move(move, ada if move == "finish" else None)
        tables.append(table)
    league = LeagueFactory(public=True)
    results = [
        SeatResult(MembershipFactory(league=league), place, 4 * place) for place in (2, 1, 3)
    ]
    match = paper_result(league, Variant.objects.get(slug="threes"), results, timezone.now())
    paper = ok(ada.get(f"/matches/{match.id}/export"))
    return [*(table.read("/export") for table in tables), paper]


@pytest.fixture
def verifies(tmp_path):
    def run(text):
        (tmp_path / "match.json").write_bytes(text)
        try:
            Command(io.StringIO()).handle(file=str(tmp_path / "match.json"))
        except CommandError as error:
            line, status = str(error), error.returncode
        else:
            return True
        assert (status, line.isprintable(), len(line) < 700) == (1, True, True), line
        return False

    return run


def what_counts(export, like):
    """All that the dice and the rules decide, as text, in which `true` is not 1."""
    played, real = like["state"] is not None, like["dice"]["source"] == "real"
    taken_on_trust = {"at", *(["dice"] if real else [])}
    events = []
    for event, was in zip(export["events"], like["events"], strict=True):
        names = was.keys() - taken_on_trust - {ONLY_IN_THE_LOG.get(was["type"])}
        events.append({name: event.get(name) for name in names})
    seated = played or like["dice"]["source"] == "reported"
    seats = [[seat["place"], seated and seat["status"]] for seat in export["seats"]]
    # An older export may lack a field of the state.
    state = played and {name: export["state"].get(name, was) for name, was in like["state"].items()}
    counted = [export["status"], export["version"], seated and seats, state, events]
    return json.dumps(counted, sort_keys=True)


def test_a_change_is_caught_or_harmless(exports, verifies):
    rng, caught, tries = Random(SEED), 0, 100 * EFFORT
    for export in exports:
        text = json.dumps(export).encode()
        assert verifies(text)
        for _ in range(tries):
            forged, path = with_a_value_changed(export, rng)
            forged = json.dumps(forged).encode()
            if rng.random() < 0.2:
                forged, path = with_bytes_changed(text, rng), "bytes"
            if verifies(forged):
                assert what_counts(json.loads(forged), export) == what_counts(export, export), path
            else:
                caught += 1
    assert caught > tries * len(exports) / 2
    print(f"{tries * len(exports)} changes, of which {caught} were caught")


@pytest.mark.parametrize(
    "text",
    [b"", b"\xff\xfe{", b"[" * 100_000, b"9" * 10_000, b'{"matches": [1]}', b'{"matches": {}}'],
    ids=range(6),
)
def test_what_is_no_export_is_refused_in_one_line(verifies, text):
    assert not verifies(text)
