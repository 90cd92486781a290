"""A gevent worker that calls the settings' hooks, and stops as soon as its requests are done."""

import signal
import time
from functools import partial
from types import FrameType
from typing import Any

import gevent
from django.conf import settings
from django.utils.module_loading import import_string
from gevent import socket
from gevent.pool import Pool
from gunicorn.workers.ggevent import GeventWorker

from config.serving import psycopg_watchdog
from config.serving.gevent_balancing import FairServer
from config.serving.gevent_monkey_patch import patch_the_rest
from config.serving.gevent_slow_clients import Client
from config.serving.gunicorn_c_parser import leave_refusals_to_python
from config.serving.gunicorn_one_write import send_in_one_write
from config.serving.gunicorn_refusals import discard_unread_body, refuse_as_problems
from config.serving.psycopg_on_gevent import wait_on_the_loop

HEARTBEAT_SECONDS = 0.2


class Worker(GeventWorker):  # type: ignore[misc]
    open_requests = 0
    sockets: list[Any]
    loads: memoryview
    place: int

    def patch(self) -> None:
        patch_the_rest()
        send_in_one_write()
        refuse_as_problems()
        leave_refusals_to_python()
        wait_on_the_loop()
        self.sockets = [socket.socket(fileno=shared.sock.detach()) for shared in self.sockets]

    def run(self) -> None:
        gevent.spawn(psycopg_watchdog.keep_watch)
        for path in settings.WORKER_STARTED:
            import_string(path)()
        (listener,) = self.sockets
        handle, pool = partial(self.handle, listener), Pool(self.worker_connections)
        server = FairServer(self.loads, self.place, listener, handle=handle, spawn=pool)
        server.start()
        while self.alive:
            self.notify()
            gevent.sleep(HEARTBEAT_SECONDS)
        server.close()
        for path in settings.WORKER_STOPPING:
            import_string(path)()
        self.finish_requests()

    def finish_requests(self) -> None:
        """Wait for requests only. gunicorn's own worker also waits for idle connections."""
        deadline = time.monotonic() + self.cfg.graceful_timeout - 1
        while self.open_requests and time.monotonic() < deadline:
            gevent.sleep(0.02)

    def handle(self, listener: Any, accepted: Any, address: Any) -> None:
        super().handle(listener, Client.taking_over(accepted), address)

    def handle_request(self, listener: Any, request: Any, client: Client, address: Any) -> None:
        self.open_requests += 1
        client.patience = settings.CLIENT_TIMEOUT
        try:
            super().handle_request(listener, request, client, address)
        finally:
            self.open_requests -= 1
        discard_unread_body(request)
        client.patience = None

    def init_signals(self) -> None:
        super().init_signals()
        # A closed terminal signals every process. Whether to stop is for the arbiter to say.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    def handle_quit(self, number: int, frame: FrameType | None) -> None:
        # Ctrl-C reaches every process of the terminal's job, and is no reason to drop a request.
        if number == signal.SIGINT:
            self.handle_exit(number, frame)
        else:
            super().handle_quit(number, frame)
