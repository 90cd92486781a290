import shutil
import subprocess

import pytest
import yaml

from tests.support.environment import environment_with
from tests.support.server import ROOT


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    env_file = tmp_path_factory.mktemp("compose") / "env"
    env_file.write_text("TREY_DICE_KEY=new,old\n")
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    resolved = subprocess.check_output(
        [*compose, "--env-file", env_file, "config"],
        cwd=ROOT,
        env=environment_with({"TREY_ADMIN_PASSWORD": None, "TREY_DICE_KEY": None}),
    )
    return yaml.safe_load(resolved)["services"]


def test_each_service_has_a_health_check_and_a_volume(services):
    assert set(services) == {"trey", "database"}
    assert all(service["healthcheck"] and service["volumes"] for service in services.values())
    assert services["trey"]["depends_on"]["database"]["condition"] == "service_healthy"


def test_it_needs_no_password_because_the_database_has_no_network(services):
    variables = services["trey"]["environment"] | services["database"]["environment"]
    assert not any(value for name, value in variables.items() if "PASSWORD" in name)
    assert services["database"]["network_mode"] == "none"


def test_the_dice_key_reaches_trey_and_not_the_database(services):
    assert services["trey"]["environment"]["TREY_DICE_KEY"] == "new,old"
    assert "TREY_DICE_KEY" not in services["database"]["environment"]
