"""Real `trey serve` processes. Each costs a few seconds, so take the cheapest fixture that fits.

shared_server   One for the session, for tests that only need HTTP and mind nobody else's data.
orm_server      On the database that the test's ORM uses, so factories can set the scene. The
                process lasts for the test file; the tables are emptied after each test.
server          The test's own, on a fresh database.
start_server    Starts any number, and stops them after the test:

    first = start_server(TREY_WORKERS=2, TREY_RATE_LIMITS=None)    # None unsets
    second = start_server(DATABASE_URL=first.database_url)         # the same database
    third = start_server(DATABASE_URL=orm_database_url)            # the ORM's (a fixture)
    alone = start_server(DATABASE_URL=None)                        # embedded: see `.cluster`

Every server has the account `admin` with `ADMIN_PASSWORD`, one worker and no rate limits. The
first two run jobs; any other only with TREY_JOBS="on", which costs a second.
"""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
import requests
from django.conf import settings as django_settings
from django.contrib.auth.models import User

from config.database.cluster import Cluster
from tests.support.environment import ADMIN_PASSWORD, environment_with

ROOT = Path(__file__).parents[2]
TREY = (sys.executable, str(ROOT / "manage.py"))


def wait_until(condition, seconds=60):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still not so after {seconds} s."
        time.sleep(0.02)
    return result


def trey(*arguments, command=TREY, **settings):
    """Run a command to its end, with these environment variables."""
    return subprocess.run(
        [*command, *map(str, arguments)],
        env=environment_with(settings),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=180,
    )


class Server:
    """A server on a free port, which it keeps across restarts. `settings` is its environment."""

    def __init__(self, folder, command=TREY, **settings):
        self.folder, self.command, self.process = folder, command, None
        defaults = {"TREY_DATA_DIR": folder / "data", "TREY_PORT": 0, "TREY_WORKERS": 1}
        self.settings = defaults | {"TMPDIR": folder, "TREY_JOBS": "off"} | settings
        self.database_url = self.settings.get("DATABASE_URL")
        self.cluster = Cluster(
            Path(self.settings["TREY_DATA_DIR"]).resolve(), django_settings.POSTGRES_BIN
        )

    @property
    def log(self):
        """All that the latest start has written, to either stream."""
        return (self.folder / "server.log").read_text()

    def children(self):
        """Oldest first: the web workers, the clock process and the job process."""
        listed = Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children")
        return [int(pid) for pid in listed.read_text().split()]

    def start(self):
        return self.launch().wait_until_serving()

    def launch(self):
        with (self.folder / "server.log").open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve"],
                env=environment_with(self.settings),
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        return self

    def wait_until_serving(self):
        def announcement():
            assert self.process.poll() is None, f"The server ended:\n{self.log}"
            return re.search(r"serving on (http://\S+:(\d+))\n", self.log)

        self.url, port = wait_until(announcement, 120).groups()
        self.port = self.settings["TREY_PORT"] = int(port)
        return self

    def stop(self):
        """Send SIGTERM, and return the exit status."""
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        """kill -9 the server and its workers, but not its database."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def restart(self):
        self.stop()
        return self.start()

    def close(self):
        if self.process and self.process.poll() is None:
            self.kill()
        self.cluster.stop()

    def trey(self, *arguments):
        """Run a command with this server's settings, and so on its database."""
        return trey(*arguments, command=self.command, **self.settings)

    def request(self, method, path, token=None, headers=None, **options):
        """A `requests` call to a path such as "/api/v1/players"."""
        headers = ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
        options.setdefault("timeout", 60)
        return requests.request(method, self.url + path, headers=headers, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, json=None, **options):
        return self.request("POST", path, json=json, **options)


@pytest.fixture
def new_server(tmp_path_factory):
    """Makes a `Server` without starting it. Its database is embedded unless one is named."""
    servers = []

    def make(**settings):
        servers.append(Server(tmp_path_factory.mktemp("server"), **settings))
        return servers[-1]

    yield make
    for server in servers:
        server.close()
        if server.process:
            print(re.sub(r'.*"status": [23].*\n', "", server.log)[-5000:])


@pytest.fixture
def start_server(new_server, postgres):
    def start(**settings):
        if "DATABASE_URL" not in settings:
            settings["DATABASE_URL"] = postgres.new_database()
        return new_server(**settings).start()

    return start


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, postgres):
    yield from serving(tmp_path_factory, DATABASE_URL=postgres.new_database())


@pytest.fixture
def orm_database_url(postgres, transactional_db):
    return postgres.url("test_trey")


@pytest.fixture(scope="module")
def _orm_process(tmp_path_factory, postgres):
    yield from serving(tmp_path_factory, DATABASE_URL=postgres.url("test_trey"))


@pytest.fixture
def orm_server(_orm_process, transactional_db):
    User.objects.filter(username="admin").delete()
    User.objects.create_superuser("admin", password=ADMIN_PASSWORD)
    return _orm_process


def serving(tmp_path_factory, **settings):
    """The body of a fixture that keeps one server for longer than a test."""
    # Or else its job process would post to whatever URL a fuzzer made up.
    usual = {"TREY_JOBS": "on", "TREY_WEBHOOKS": "off"}
    server = Server(tmp_path_factory.mktemp("server"), **usual | settings)
    try:
        yield server.start()
    finally:
        server.close()
