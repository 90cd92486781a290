import re

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import get_commands
from django.db import connection

from config.settings import environment
from tests.support.server import ROOT


@pytest.mark.parametrize(("value", "read"), [("on", True), (" OFF ", False), ("", True)])
def test_a_flag_is_on_or_off_or_left_to_its_default(monkeypatch, value, read):
    monkeypatch.setenv("TREY_EXAMPLE", value)
    assert environment.flag("TREY_EXAMPLE", True) is read


@pytest.mark.parametrize("value", ["many", "0", "11", "1.5"])
def test_a_bad_number_is_refused_with_the_range_that_would_do(monkeypatch, value):
    monkeypatch.setenv("TREY_EXAMPLE", value)
    with pytest.raises(ImproperlyConfigured, match="TREY_EXAMPLE must be a whole number from 1 to"):
        environment.integer("TREY_EXAMPLE", 5, least=1, most=10)


def test_connections_keep_utc_and_prepare_their_statements(db):
    connection.ensure_connection()
    assert connection.connection.info.parameter_status("TimeZone") == "UTC"
    assert connection.connection.prepare_threshold == 0


def test_the_manual_lists_every_setting_and_no_other():
    source = "".join(file.read_text() for file in (ROOT / "config" / "settings").glob("*.py"))
    manual = (ROOT / "docs" / "settings.md").read_text()
    assert set(re.findall(r"`(TREY_\w+)", manual)) == set(re.findall(r'"(TREY_\w+)"', source))


def test_the_manual_lists_every_command_of_treys():
    listed = set(re.findall(r"^\| `trey (\w+)", (ROOT / "docs" / "settings.md").read_text(), re.M))
    own = {name for name, app in get_commands().items() if app in ("config", "games", "players")}
    assert own - {"makemigrations"} <= listed <= {*get_commands(), "version"}
