"""The manual's commands run as they are written, and print what their comments say."""

import os
import re
import subprocess

import pytest

from tests.support.server import ROOT, TREY

DEFAULT_URL = "http://127.0.0.1:8000"


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md"])
def test_a_pages_curl_lines_print_what_it_says(shared_server, tmp_path, page):
    walkthrough, _, _ = (ROOT / page).read_text().partition("## Examples")
    blocks = re.findall(r"```sh\n(.*?)```", walkthrough, re.DOTALL)
    script = "".join(block for block in blocks if re.search(r"\b(curl|post) ", block))
    script = script.replace(DEFAULT_URL, shared_server.url).replace(
        ".venv/bin/trey", " ".join(TREY)
    )
    promised = re.findall(r"^# (.*)", script, re.MULTILINE)
    environment = {"PATH": os.environ["PATH"]}
    done = subprocess.run(
        ["bash", "-eu", "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert len(promised) >= 3
    assert done.stdout.splitlines() == promised
