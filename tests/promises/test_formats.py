import json

import pytest
from django.core.management import CommandError, call_command

from games.models import Match, Variant
from games.rules import formats
from games.rules.formats import Format, UnknownFormat
from games.rules.replay import Mismatch
from games.rules.verify import verify
from tests.promises.test_stored_data import STORED, answers_of

EXPORT = next(each for each in answers_of(STORED[0]).values() if each.get("status") == "finished")
NEWER = "has format 99, from a later Trey; this one reads up to"


def verified(tmp_path, document):
    (tmp_path / "export.json").write_text(json.dumps(document))
    call_command("verify", tmp_path / "export.json")


def test_an_old_document_takes_each_later_step_in_order():
    third = Format((lambda d: {"steps": [*d["steps"], 2]}, lambda d: {"steps": [*d["steps"], 3]}))
    read = [third.read("It", number, {"steps": []})["steps"] for number in (1, 2, 3)]
    assert read == [[2, 3], [3], []]


def test_an_old_export_verifies_once_there_is_a_newer_format(monkeypatch, tmp_path, capsys):
    def rename_the_log(export):
        return {**export, "events": export["log"]}

    old = {"log" if name == "events" else name: value for name, value in EXPORT.items()}
    with pytest.raises(Mismatch, match="events"):
        verify(old)
    monkeypatch.setattr(formats, "EXPORTED", Format((rename_the_log,)))
    assert verify(old).events == verify({**EXPORT, "format": 2}).events == EXPORT["version"]
    verified(tmp_path, {"format": 1, "matches": [old]})
    assert "of 1 matches are right" in capsys.readouterr().out


@pytest.mark.parametrize(
    "document",
    [
        {"format": 99, "of": "another shape"},
        {"format": 99, "matches": []},
        {"format": 1, "matches": [{**EXPORT, "format": 99}]},
    ],
)
def test_a_newer_export_is_refused_for_its_format_and_not_its_shape(tmp_path, document):
    with pytest.raises(CommandError, match=f"The export {NEWER}"):
        verified(tmp_path, document)


@pytest.mark.parametrize("number", [0, -1, True, "1", 1.0, None])
def test_a_format_that_never_was_is_refused(number):
    with pytest.raises(Mismatch, match="no format that Trey writes"):
        verify({**EXPORT, "format": number})


def test_old_stored_rules_and_positions_are_brought_up_to_date(monkeypatch):
    def rename(stored):
        position = stored["position"] and {"rolls": stored["position"]["throws"]}
        return {**stored, "rules": {"target": stored["rules"]["marks"]}, "position": position}

    monkeypatch.setattr(formats, "STORED", Format((rename,)))
    assert Variant(game="threes", rules={"marks": 7}, format=1).parsed_rules().target == 7
    read = formats.read_stored_match
    assert read(1, "threes", '{"marks":7}', '{"throws":2}') == ('{"target":7}', '{"rolls":2}')
    assert read(1, "threes", '{"marks":7}', None) == ('{"target":7}', None)


def test_a_newer_stored_match_is_refused():
    with pytest.raises(UnknownFormat, match=f"This match {NEWER}"):
        formats.read_stored_match(99, "threes", "{}", None)


def test_no_match_is_made_from_a_newer_variant(ada):
    Variant.objects.filter(slug="threes").update(format=99)
    answer = ada.post("/matches", {"variant": "threes", "seats": [ada.seat, {"guest": "Bo"}]})
    assert (answer.status_code, answer.json()["code"]) == (409, "unknown_format")
    assert f"This variant {NEWER}" in answer.json()["detail"]


def test_a_newer_match_is_neither_read_nor_moved(ada):
    table = ada.create()
    Match.objects.update(format=99)
    for answer in (ada.get(table.path), table.send("roll")):
        assert (answer.status_code, answer.json()["code"]) == (409, "unknown_format")
        assert f"This match {NEWER}" in answer.json()["detail"]
    assert Match.objects.get().version == table.match["version"]
