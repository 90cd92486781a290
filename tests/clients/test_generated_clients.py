"""Two generators read the schema that a server serves. `make test-clients` installs them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.rules.three_man.presets import PRESETS
from tests.clients.later_server import later_server
from tests.fuzz.contract import operations, schema
from tests.support.server import ROOT, serving

pytestmark = pytest.mark.clients

TOOLS = Path(os.environ.get("GENERATORS", Path(sys.prefix) / "generators")).absolute() / "bin"
EXAMPLES = ROOT / "docs" / "examples" / "generated"
CLIENTS = ["with_openapi_generator.py", "with_openapi_python_client.py"]
#: By variant: the game's part of its classes' names, and events that every match of it has.
GAMES = {
    "threes": ("Threes", {"Rolled", "Kept", "TurnEnded", "RoundEnded", "Finished"}),
    "three-man-dry": ("ThreeMan", {"Rolled", "Drank", "TurnEnded", "RoundEnded", "Finished"}),
}

#: The validator does not follow `webhooks` or `x-item-schema`.
OUT_OF_ITS_SIGHT = [
    *("MatchMovedMessage", "LeagueChangedMessage", "PlayerWantedMessage", "WebhookTestMessage"),
    *("MatchMovedData", "LeagueChangedData", "PlayerWantedData", "WebhookTestData"),
    "TurnRow",
]


def run(tool, *arguments, folder, **more):
    environment = os.environ | {
        "PATH": f"{TOOLS}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(folder),
        # Java's optimising compiler costs a short run more than it saves.
        "JAVA_OPTS": "-XX:TieredStopAtLevel=1",
        **more,
    }
    done = subprocess.run(
        [TOOLS / tool, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def server(tmp_path_factory, postgres):
    yield from serving(tmp_path_factory, DATABASE_URL=postgres.new_database(), TREY_JOBS="off")


@pytest.fixture(scope="module")
def folder(server, tmp_path_factory):
    """It holds the schema and both clients."""
    folder = tmp_path_factory.mktemp("clients")
    (folder / "trey.json").write_bytes(server.get("/api/v1/schema?format=json").content)
    run(
        *("openapi-generator-cli", "generate", "-i", "trey.json", "-g", "python"),
        *("--global-property", "apiTests=false,modelTests=false,apiDocs=false,modelDocs=false"),
        folder=folder,
    )
    run(
        *("openapi-python-client", "generate", "--path", "trey.json", "--meta", "none"),
        *("--output-path", "trey_client", "--fail-on-warning"),
        folder=folder,
    )
    return folder


def test_openapi_generator_finds_the_schema_valid(folder):
    told = run("openapi-generator-cli", "validate", "-i", "trey.json", folder=folder)
    assert set(re.findall(r"^\s+- (.*)", told, re.MULTILINE)) == {
        f"Unused model: {name}" for name in OUT_OF_ITS_SIGHT
    }


def test_each_client_has_every_operation(folder):
    assert len(list(folder.glob("trey_client/api/*/[a-z]*.py"))) == len(operations())
    code = "".join(each.read_text() for each in folder.glob("openapi_client/api/*.py"))
    assert len(re.findall(r"def (?!on_)\w+_with_http_info\(", code)) == len(operations())


@pytest.mark.parametrize("variant", GAMES)
@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("later", [False, True], ids=["today", "later"])
def test_a_generated_client_plays_a_match(server, folder, client, variant, later):
    with later_server(server) as later_url:
        url = later_url if later else server.url
        output = run("python", EXAMPLES / client, variant, folder=folder, TREY_URL=url)
    game, expected = GAMES[variant]
    events = set(re.findall(r"^(\w+) \((\w+)\): ", output, re.MULTILINE))
    mapping = schema()["components"]["schemas"]["Event"]["discriminator"]["mapping"]
    known = {(reference.rpartition("/")[2], tag) for tag, reference in mapping.items()}
    assert events - known == ({("UnknownEvent", "toasted")} if later else set())
    assert expected <= {name for name, _ in events}
    assert ("UnknownEvent (toasted): Cheers." in output) == later
    assert f"It has {game}Round {game}Rules {game}State\n" in output
    assert f"The match is {'finished_again' if later else 'finished'}\n" in output


@pytest.mark.parametrize("preset", [each.slug for each in PRESETS])
@pytest.mark.parametrize("client", CLIENTS)
def test_a_generated_client_finishes_every_preset(server, folder, client, preset):
    output = run("python", EXAMPLES / client, preset, folder=folder, TREY_URL=server.url)
    assert "UnknownEvent" not in output
    assert "It has ThreeManRound ThreeManRules ThreeManState\nThe match is finished\n" in output
