"""Settings that come from a file, or from a hosting platform."""

import os
import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import settings_file
from tests.support.server import ROOT


@pytest.fixture
def read(monkeypatch):
    """Runs one module of the settings afresh, with only these variables."""

    def read(module, **variables):
        monkeypatch.setattr(os, "environ", variables)
        return runpy.run_path(ROOT / "config" / "settings" / f"{module}.py")

    return read


@pytest.mark.parametrize(
    ("variables", "port"),
    [
        ({"TREY_HOST": "0.0.0.0"}, 5000),
        ({"TREY_HOST": "::", "TREY_PORT": ""}, 5000),
        ({"TREY_HOST": "0.0.0.0", "TREY_PORT": "0"}, 0),
        ({"TREY_HOST": "localhost"}, 8000),
        ({}, 8000),
    ],
)
def test_a_platforms_port_counts_only_beyond_loopback(read, variables, port):
    assert read("service", PORT="5000", **variables)["PORT"] == port


def test_a_url_that_names_a_pooler_turns_prepared_statements_off(read):
    databases = read("database", DATABASE_URL="postgres://db/trey?pgbouncer=true")["DATABASES"]
    assert databases["default"]["OPTIONS"]["prepare_threshold"] is None


def test_a_bad_url_is_refused_with_its_fault(read):
    with pytest.raises(ImproperlyConfigured, match=r"DATABASE_URL must .* names no database"):
        read("database", DATABASE_URL="postgres://db")


def test_a_file_is_taken_as_written_and_in_place_of_the_shells_settings(read, tmp_path):
    file = tmp_path / "trey.env"
    file.write_text('# Note\n\nTREY_ADMIN_PASSWORD=a&b $c #d\\e\r\nexport TREY_HOST = "::"\n')
    read("environment", TREY_SETTINGS_FILE=str(file), DATABASE_URL="another's", LANG="C")
    assert os.environ == {"TREY_ADMIN_PASSWORD": "a&b $c #d\\e", "TREY_HOST": "::", "LANG": "C"}


def test_a_bad_file_is_refused_without_being_quoted(tmp_path):
    with pytest.raises(ImproperlyConfigured, match="Cannot read"):
        settings_file.read(tmp_path / "trey.env")
    (tmp_path / "trey.env").write_text("TREY_PORT=1\nhunter2\n")
    with pytest.raises(ImproperlyConfigured, match=r"^Line 2 of \S+ must be like NAME=value\.$"):
        settings_file.read(tmp_path / "trey.env")
