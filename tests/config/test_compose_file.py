import shutil
import subprocess

import pytest
import yaml

from tests.promises import surface
from tests.support.environment import TEST_ENVIRONMENT, environment_with
from tests.support.server import ROOT

#: These say where things are, which inside the container is for the image to say.
THE_IMAGES_OWN = {"TREY_DATA_DIR", "TREY_HOST", "TREY_PORT", "TREY_POSTGRES_BIN"}


@pytest.fixture
def services_with(tmp_path):
    def resolve(settings):
        (tmp_path / ".env").write_text("".join(f"{n}={value}\n" for n, value in settings.items()))
        shutil.copy(ROOT / "docker-compose.yml", tmp_path)
        compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
        variables = environment_with(dict.fromkeys(TEST_ENVIRONMENT))
        resolved = subprocess.check_output([*compose, "config"], cwd=tmp_path, env=variables)
        return yaml.safe_load(resolved)["services"]

    return resolve


def test_it_needs_no_setting_and_no_password_because_the_database_has_no_network(services_with):
    services = services_with({})
    assert set(services) == {"trey", "database"}
    assert all(service["healthcheck"] and service["volumes"] for service in services.values())
    assert services["trey"]["depends_on"]["database"]["condition"] == "service_healthy"
    variables = services["trey"]["environment"] | services["database"]["environment"]
    assert not any(value for name, value in variables.items() if "PASSWORD" in name)
    assert services["database"]["network_mode"] == "none"


def test_every_setting_reaches_trey_and_none_the_database(services_with):
    names = {name for name in surface.settings() if name.startswith("TREY_")} - THE_IMAGES_OWN
    given = {name: f"new,{name}" for name in names}
    services = services_with(given | {"TREY_PORT": 9000})
    passed = services["trey"]["environment"]
    assert {name: passed.get(name) for name in names} == given, "List it in docker-compose.yml."
    assert "TREY_PORT" not in passed
    assert "9000" in str(services["trey"]["ports"])
    assert not names & services["database"]["environment"].keys()
