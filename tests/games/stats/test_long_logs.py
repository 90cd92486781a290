"""A long log is read in stretches, and comes out as it would whole."""

import json
from datetime import datetime

import msgspec
import pytest
from django.utils import timezone

from games.matches.event_log import log_of, read_logged
from games.matches.snapshots import read_match
from games.stats.exports import MatchExport, export_response, json_with_matches
from tests.support.api import ok


@pytest.mark.parametrize("stretch", [1, 7])
def test_stretches_change_no_byte(ada, monkeypatch, stretch):
    table = ada.create(rules={"target": 2}).play_out()
    snapshot, rounds = read_match(table.id), ok(ada.get(f"/matches/{table.id}/rounds"))
    match_id = snapshot.match.id
    export = MatchExport.of(snapshot, format=1, events=read_logged(log_of(match_id)))
    whole = msgspec.json.encode(export)
    assert export_response(snapshot).content == whole
    many = b"".join(json_with_matches({}, [match_id] * 2))

    for name in (
        "matches.event_log.EVENTS_AT_A_TIME",
        "stats.exports.EVENTS_AT_A_TIME",
        "stats.exports.LONGEST_SENT_WHOLE",
    ):
        monkeypatch.setattr(f"games.{name}", stretch)
    assert b"".join(export_response(snapshot).streaming_content) == whole
    assert b"".join(json_with_matches({}, [match_id] * 2)) == many
    assert json.loads(many)["matches"] == [json.loads(whole)] * 2
    assert ok(ada.get(f"/matches/{table.id}/rounds")) == rounds


@pytest.mark.parametrize("microsecond", [0, 120_000, 7])
def test_a_stored_event_reads_as_it_was_answered(ada, monkeypatch, microsecond):
    at = timezone.now().replace(microsecond=microsecond)
    monkeypatch.setattr(timezone, "now", lambda: at)
    table = ada.create()
    answered = table.move("roll", salt="a-pinch")["events"]
    exported = table.read("/export")["events"]
    assert datetime.fromisoformat(answered[0]["at"]) == at
    assert json.dumps(exported[-len(answered) :]) == json.dumps(answered)
    assert json.dumps(exported) == json.dumps(table.events())
