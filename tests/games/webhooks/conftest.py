from ipaddress import ip_network

import pytest

from tests.games.webhooks.receiver import Receiver


@pytest.fixture(autouse=True)
def _anyone_may_reach_loopback(settings):
    settings.WEBHOOKS, settings.WEBHOOK_NETWORKS = "everyone", (ip_network("127.0.0.1"),)


@pytest.fixture
def new_receiver():
    receivers = []

    def make():
        receivers.append(Receiver())
        return receivers[-1]

    yield make
    for receiver in receivers:
        receiver.shutdown()
        receiver.server_close()


@pytest.fixture
def hook(ada, new_receiver):
    """Ada's webhook."""
    return new_receiver().register(ada)
