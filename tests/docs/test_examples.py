import os
import re
import shutil
import subprocess
import sys

import pytest

from games.rules.registry import GAMES
from tests.support.server import ROOT

EXAMPLES = ROOT / "docs" / "examples"
PRESETS = [preset.slug for preset in GAMES["three_man"].presets]


def run(*command, server, cwd=None):
    environment = os.environ | {"TREY_URL": server.url}
    done = subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("variant", ["threes", "three-man-dry", *PRESETS])
def test_the_python_example_plays_a_match(shared_server, variant):
    output = run(sys.executable, EXAMPLES / "play.py", variant, server=shared_server)
    assert "Bo throws" in output
    assert output.endswith("The match is finished\n")


def test_a_generated_typescript_client_type_checks_and_plays_a_match(shared_server, tmp_path):
    folder = shutil.copytree(EXAMPLES / "typescript", tmp_path / "client")
    run("npm", "install", "--no-audit", "--no-fund", server=shared_server, cwd=folder)
    output = run("npm", "start", server=shared_server, cwd=folder)
    assert re.search(r"Seat 1 throws( [1-6])+\n(.*\n)*(Ada|Steady bot) wins\n$", output)
    for preset in PRESETS:
        output = run("node", "play.js", preset, server=shared_server, cwd=folder)
        assert output.endswith("The match is finished\n")
    assert "unknown" not in re.findall(
        r"\n +(?:state|rules|events): (.*);", (folder / "trey.d.ts").read_text()
    )
