import runpy
import socket

import gevent.socket
import pytest

from config.serving import connections as clients

LINUX_NOTSENT_LOWAT = 25


@pytest.fixture
def connection():
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_connection(listener.getsockname()) as peer,
    ):
        yield listener.accept()[0], peer


def test_unsent_bytes_are_limited_on_a_python_that_cannot_name_the_option(connection, monkeypatch):
    monkeypatch.delattr(gevent.socket, "TCP_NOTSENT_LOWAT", raising=False)
    imported_again = runpy.run_path(clients.__file__)

    with imported_again["Client"].taking_over(connection[0]) as client:
        assert client.getsockopt(socket.IPPROTO_TCP, LINUX_NOTSENT_LOWAT) == 16 * 1024


def test_a_client_is_served_on_a_kernel_that_refuses_the_option(connection, monkeypatch):
    monkeypatch.setattr(clients, "TCP_NOTSENT_LOWAT", 9999)
    accepted, peer = connection

    with clients.Client.taking_over(accepted) as client:
        client.sendall(b"hello")

    assert peer.recv(5) == b"hello"
