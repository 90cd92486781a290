"""Two real servers and a real Redis."""

import signal
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
import redis

from tests.config.limits.callers import statuses, together
from tests.support.api import Client, sign_up
from tests.support.server import Server, wait_until


class Redis:
    def __init__(self, folder):
        self.folder, self.socket = folder, folder / "redis.sock"
        self.url = f"unix://{self.socket}"

    def start(self):
        self.socket.unlink(missing_ok=True)
        command = ["redis-server", "--port", "0", "--unixsocket", self.socket, "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_until(self.socket.exists)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def counts(self, player):
        with redis.from_url(self.url) as connection:
            return bool(connection.keys(f"*{player.id}*"))


@pytest.fixture(scope="module")
def store():
    # pytest's own folders can be too long for a socket's path.
    with tempfile.TemporaryDirectory() as folder:
        store = Redis(Path(folder))
        store.start()
        yield store
        store.kill()


@pytest.fixture(scope="module")
def servers(store, postgres, tmp_path_factory):
    settings = {
        "DATABASE_URL": postgres.new_database(),
        "TREY_REDIS_URL": store.url,
        "TREY_RATE_LIMITS": None,
        "TREY_RATE_ACCOUNT": "20/hour",
        "TREY_RATE_WRONG_CODES": "3/hour",
    }
    with ExitStack() as stack:
        both = [Server(tmp_path_factory.mktemp("server"), **settings).launch() for _ in range(2)]
        for server in both:
            stack.callback(server.close)
        yield [server.wait_until_serving() for server in both]


def one_account_on(servers):
    player = sign_up(server=servers[0])
    return [Client(player.token, player.id, server) for server in servers]


def test_a_rate_holds_across_servers(servers):
    ada = one_account_on(servers)
    assert together(30, lambda n: ada[n % 2].get("/players/me")) == {200: 20, 429: 10}
    assert 3500 < int(ada[1].get("/players/me").headers["Retry-After"]) <= 3600


def test_guesses_sent_together_do_not_slip_through(servers):
    ada = one_account_on(servers)
    guesses = together(16, lambda n: ada[n % 2].post("/matches/join", {"code": "OOOOOO"}))
    assert guesses == {403: 3, 429: 13}


def test_while_redis_is_away_play_goes_on_and_each_worker_counts_alone(servers, store):
    hung_on, refused = (sign_up(server=server) for server in servers)
    store.process.send_signal(signal.SIGSTOP)
    hung_on.create().move("roll")
    store.kill()
    refused.create().move("roll")
    for player in hung_on, refused:
        assert statuses(19, lambda p=player: p.get("/players/me")) == [200] * 18 + [429]
        assert "Redis is away" in player.server.log

    store.start()
    wait_until(lambda: hung_on.get("/players/me").ok and store.counts(hung_on))
