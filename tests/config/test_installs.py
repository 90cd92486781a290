"""Installing as an operator does, into empty environments outside the checkout."""

import json
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from urllib.parse import urljoin

import pytest
import requests
from packaging.requirements import Requirement

from tests.config.limits.test_with_redis import Redis
from tests.support.api import ok, sign_up
from tests.support.server import ROOT, wait_until
from tests.support.streams import Reader

pytestmark = pytest.mark.installs

PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
#: A server or an image may have no compiler, so every dependency must come as a wheel.
NO_COMPILER = ("--only-binary", ":all:")


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    """The dependencies, fetched once for both installs, and Trey's own wheel."""
    folder = tmp_path_factory.mktemp("wheels")
    pinned = ("--constraint", ROOT / "constraints.txt", *NO_COMPILER)
    subprocess.run([*PIP, "wheel", *pinned, "--wheel-dir", folder, ROOT, "hatchling"], check=True)
    return folder


def lowest_allowed():
    """Each direct dependency at its lower bound, which must therefore name a real release."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for requirement in map(Requirement, project["dependencies"]):
        (lowest,) = [each.version for each in requirement.specifier if each.operator == ">="]
        yield f"{requirement.name}=={lowest}"


@pytest.fixture(params=["wheel", "git", "lowest"])
def installed(request, wheels, tmp_path):
    wheel = next(wheels.glob("trey-*"))
    what = {
        "wheel": ("--no-index", wheel),
        "git": ("--no-index", f"git+{ROOT.as_uri()}"),
        "lowest": (wheel, *lowest_allowed()),
    }[request.param]
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    python = ("--python", tmp_path / "bin" / "python")
    options = ("--find-links", wheels, "--no-compile", *NO_COMPILER)
    subprocess.run([*PIP, *python, "install", *options, *what], check=True)
    return tmp_path / "bin" / "trey"


@pytest.fixture(scope="module")
def redis():
    with tempfile.TemporaryDirectory() as folder:
        redis = Redis(Path(folder))
        redis.start()
        yield redis
        redis.kill()


def test_an_installed_trey_plays_a_match_and_serves_its_pages(
    installed, redis, new_server, tmp_path
):
    """With every part that brings in a library turned on."""
    server = new_server(
        command=[installed],
        PYTHONPATH=None,
        TREY_SECRET_KEY=None,
        TREY_DICE_KEY="a key that seals nothing outside the tests",
        TREY_JOBS="on",
        TREY_METRICS_TOKEN="for the tests",
        TREY_RATE_LIMITS="on",
        TREY_REDIS_URL=redis.url,
    ).start()
    ada = sign_up(server=server)
    table = ada.create(rules={"target": 1})
    with Reader(server, f"{table.path}/stream", ada.token) as stream:
        assert stream.up_to(table.play_out().match["version"])
    assert redis.counts(ada)
    wait_until(lambda: ada.get(f"{table.path}/review").status_code == 200)
    assert server.get("/metrics", token="for the tests").status_code == 200
    assert ok(ada.get("/schema?format=json"))["paths"]
    assert table.match["status"] == "finished"
    (tmp_path / "match.json").write_text(json.dumps(table.read("/export")))
    assert server.trey("verify", tmp_path / "match.json").returncode == 0

    for path in ("/admin/login/", "/api/v1/docs", "/play/"):
        page = server.get(path)
        files = re.findall(r"""["'](/static/[^"']+\.\w+)""", page.text)
        assert page.status_code == 200
        assert files, path
        for file in files:
            assert requests.get(urljoin(page.url, file), timeout=60).status_code == 200, file
    assert server.stop() == 0
