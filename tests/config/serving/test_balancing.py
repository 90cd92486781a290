"""None of these races the head start, so a busy machine cannot change their outcome."""

import os
import select
import signal
import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import gevent
import gevent.socket
import pytest
from gevent.queue import Queue

from config.serving import connections
from config.serving.connections import FairServer, Loads

AN_HOUR = 3600
SERVE_WITH_A_LONG_HEAD_START = f"""
from gevent import monkey
monkey.patch_all(os=False, signal=False, subprocess=False, queue=False)
from config import cli
from config.serving import connections
connections.HEAD_START_SECONDS = {AN_HOUR}
cli.main()
"""


class Workers:
    """Two workers' servers on one socket, in this thread. The first has ten connections."""

    def __init__(self, stack):
        self.stack, self.taken_by, self.loads = stack, Queue(), Loads(2).counts
        self.listener = stack.enter_context(gevent.socket.create_server(("127.0.0.1", 0)))
        self.listener.setblocking(False)
        self.loads[0] = 10

    def start(self, place):
        def hold(connection, address):
            self.taken_by.put(place)
            connection.recv(1)

        server = FairServer(self.loads, place, self.listener.dup(), hold)
        server.start()
        self.stack.callback(server.stop)

    def connect(self):
        return self.stack.enter_context(socket.create_connection(self.listener.getsockname()))


@pytest.fixture
def workers():
    with ExitStack() as stack:
        yield Workers(stack)


def test_connections_are_left_for_the_worker_that_has_fewer(workers, monkeypatch):
    monkeypatch.setattr(connections, "HEAD_START_SECONDS", AN_HOUR)
    workers.start(0)
    for _ in range(10):
        workers.connect()
    gevent.sleep(0.05)
    workers.start(1)
    assert [workers.taken_by.get(timeout=60) for _ in range(10)] == [1] * 10
    assert list(workers.loads) == [10, 10]


def test_a_worker_takes_what_the_other_leaves_and_counts_it_until_it_closes(workers):
    workers.start(0)
    client = workers.connect()
    assert (workers.taken_by.get(timeout=60), workers.loads[0]) == (0, 11)
    client.close()
    with gevent.Timeout(60):
        while workers.loads[0] != 10:
            gevent.sleep(0.01)


def children_of(server):
    master = server.process.pid
    return set(map(int, Path(f"/proc/{master}/task/{master}/children").read_text().split()))


def worker_with(server, client):
    table = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    ends = f"{server.port:04X}", f"{client.getsockname()[1]:04X}"
    (inode,) = (r[9] for r in table if (r[1][-4:], r[2][-4:]) == ends and r[3] == "01")
    for child in children_of(server):
        for fd in Path(f"/proc/{child}/fd").iterdir():
            with suppress(FileNotFoundError):
                if fd.readlink().name == f"socket:[{inode}]":
                    return child
    raise AssertionError("No worker has that connection.")


def ask(server):
    client = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    client.sendall(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
    return client


def test_a_real_worker_leaves_a_second_connection_for_the_worker_with_none(start_server):
    command = (sys.executable, "-c", SERVE_WITH_A_LONG_HEAD_START)
    server = start_server(command=command, TREY_WORKERS=2, PYTHONPATH=Path(__file__).parents[3])
    with ask(server) as first:
        assert first.recv(12) == b"HTTP/1.1 200"
        busy = worker_with(server, first)
        # With the rest stopped, a worker that did not wait would be sure to win.
        others = children_of(server) - {busy}
        for child in others:
            os.kill(child, signal.SIGSTOP)
        with ask(server) as second:
            select.select([second], [], [], 0.5)
            for child in others:
                os.kill(child, signal.SIGCONT)
            assert second.recv(12) == b"HTTP/1.1 200"
            assert worker_with(server, second) != busy
