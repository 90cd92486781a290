from ipaddress import ip_network

import pytest

from players.core.rates.counters import counters
from tests.support.server import TREY, serving

MEMORY_CAP = 512 * 2**20


@pytest.fixture
def rates(settings, db):
    """Turns the default rates on, in this process. Call it to change some of them."""
    counters.cache_clear()
    settings.RATE_LIMITS = True
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]

    def change(**texts):
        changed = {name: (text, settings.RATES[name][1]) for name, text in texts.items()}
        settings.RATES = settings.RATES | changed

    return change


@pytest.fixture(scope="package")
def capped_server(tmp_path_factory, postgres):
    """A server with small limits, which the system stops if it takes more than `MEMORY_CAP`."""
    yield from serving(
        tmp_path_factory,
        command=("prlimit", f"--data={MEMORY_CAP}", *TREY),
        DATABASE_URL=postgres.new_database(),
        TREY_MAX_OPEN_MATCHES=3,
        TREY_MAX_GUESTS=4,
        TREY_MAX_EVENTS=12,
    )
