"""Each release's error codes, commands and settings, and proof that a loss would be noticed."""

import json
from unittest import mock

import pytest
from django.core.management import load_command_class

from config.settings import environment
from games.rules.refusals import NotYourTurn
from players.core.problems import StaleVersion
from tests.promises import surface
from tests.promises.breaks import FROZEN

releases = pytest.mark.parametrize("release", sorted(each.name for each in FROZEN.iterdir()))
#: Each of these is in the changelog.
CHANGED_ON_PURPOSE = {"TREY_WEBHOOK_TIMEOUT default was 10, and is 20"}


def frozen(part, release="1.0.0"):
    return json.loads((FROZEN / release / f"{part}.json").read_text())


def lost_codes(release="1.0.0"):
    return list(surface.losses(frozen("error_codes", release), surface.error_codes()))


def lost_commands(release="1.0.0"):
    return list(surface.losses(frozen("commands", release), surface.commands()))


def lost_settings(release="1.0.0"):
    return list(surface.lost_settings(frozen("settings", release), surface.settings()))


@releases
def test_every_error_code_keeps_its_status(release):
    assert lost_codes(release) == []


@releases
def test_every_command_keeps_its_arguments_and_flags(release):
    assert lost_commands(release) == []


@releases
def test_every_setting_is_read_with_the_same_default(release):
    assert set(lost_settings(release)) <= CHANGED_ON_PURPOSE


def test_a_renamed_code_and_a_changed_status_are_noticed(monkeypatch):
    monkeypatch.setattr(NotYourTurn, "code", "out_of_turn")
    monkeypatch.setattr(StaleVersion, "status", 409)
    assert sorted(lost_codes()) == ["not_your_turn is gone", "stale_version has lost 412"]


def test_a_renamed_flag_and_a_new_required_argument_are_noticed(monkeypatch):
    def add_arguments(self, parser):
        parser.add_argument("file")
        parser.add_argument("--overwrite", required=True)

    monkeypatch.setattr(
        type(load_command_class("config", "restore")), "add_arguments", add_arguments
    )
    assert lost_commands() == ["restore --replace is gone", "restore needs was 1, and is 2"]


def test_a_lost_command_is_noticed():
    rest = {name: app for name, app in surface.get_commands().items() if name != "verify"}
    with mock.patch.object(surface, "get_commands", return_value=rest):
        assert lost_commands() == ["verify is gone"]


@pytest.mark.parametrize(
    ("was", "now", "told"),
    [
        ('"TREY_PORT"', '"TREY_HTTP_PORT"', "TREY_PORT is gone"),
        ("8000", "8080", "TREY_PORT default was 8000, and is 8080"),
        ("most=65535", "most=9999", "the range of TREY_PORT shrank"),
    ],
)
def test_a_changed_setting_is_noticed(monkeypatch, was, now, told):
    line = 'environment.integer("TREY_PORT", 8000, most=65535)'.replace(was, now)
    monkeypatch.setattr(
        surface.runpy, "run_path", lambda _: eval(line, {"environment": environment})
    )
    port = {"TREY_PORT": frozen("settings")["TREY_PORT"]}
    assert list(surface.lost_settings(port, surface.settings())) == [told]
