"""gunicorn, run inside the `trey serve` process with the application already loaded."""

import ctypes
import errno
import gc
import logging
import resource
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.urls import get_resolver
from django.utils.module_loading import import_string
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.glogging import Logger

from config.database import access
from config.database.cluster import Caretaker
from config.errors import OperatorError
from config.observing.views import forget_worker
from config.serving.children import GRACE_SECONDS, Child, become_the_job_process_of, run_clocks_for
from config.serving.connections import Loads

BACKLOG = 4096
# The workers of a killed server hold its port until they notice, which takes up to a second.
PATIENCE_SECONDS = 1.5
# For a worker's database connections, static files and the like.
SPARE_FILES = 1024


def listen(host: str, port: int) -> socket.socket:
    """Called before anything else, so that a busy port is found out first."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=BACKLOG)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
                raise OperatorError(
                    f"Cannot listen on {host}, port {port} ({reason}). "
                    "Check TREY_HOST and TREY_PORT."
                ) from None
        if time.monotonic() > deadline:
            raise OperatorError(
                f"Port {port} on {host} is in use. Stop what uses it, or set TREY_PORT to another."
            )
        time.sleep(0.1)


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, when_ready: Callable[[], None]) -> None:
        self.options = {
            "bind": f"fd://{listener.detach()}",
            "backlog": BACKLOG,
            "workers": settings.WORKERS,
            "worker_class": "config.serving.worker.Worker",
            "worker_connections": settings.WORKER_CONNECTIONS,
            "preload_app": True,
            # Not the C parser, even if it is installed: it misnames requests that are too large.
            "http_parser": "python",
            # Longer than the minute for which proxies keep an idle connection, so they close first.
            "keepalive": 75,
            "timeout": 60,
            "graceful_timeout": 8,
            # config.serving.proxy decides whose forwarded headers count.
            "forwarded_allow_ips": "",
            "control_socket_disable": True,
            "logger_class": SharedLog,
            "pre_fork": Loads(settings.WORKERS).assign,
            "child_exit": lambda arbiter, worker: forget_worker(worker.pid),
            "when_ready": lambda arbiter: when_ready(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        from config.wsgi import application

        # Import every view and hook now: the workers share the memory, and no request waits.
        get_resolver().reverse_dict  # noqa: B018
        for path in (*settings.WORKER_STARTED, *settings.WORKER_STOPPING, *settings.CLOCK_SWEEPS):
            import_string(path)
        access.disconnect()
        gc.collect()
        gc.freeze()
        # glibc keeps what collecting static files has freed, and each worker would inherit it.
        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)
        # The requests in flight hold more objects than Python's 700, and free them by themselves.
        gc.set_threshold(10_000)
        return application

    def run(self) -> None:
        _allow_open_files(settings.WORKER_CONNECTIONS + SPARE_FILES)
        Supervisor(self).run()


class SharedLog(Logger):  # type: ignore[misc]
    """Sends gunicorn's messages through the settings' handler, like everyone else's."""

    def setup(self, cfg: object) -> None:
        self.error_log.propagate = True
        self.error_log.setLevel(logging.NOTSET)

    def access(self, *request: object) -> None:
        """config.observing.logs logs each request."""


class Supervisor(Arbiter):  # type: ignore[misc]
    """gunicorn's arbiter, which here also keeps the clocks, the jobs and the database running."""

    def __init__(self, server: Any) -> None:
        super().__init__(server)
        cluster = access.embedded_cluster()
        self.caretaker = cluster and Caretaker(cluster)
        self.children = [Child("clock", run_clocks_for)]
        if settings.RUN_JOBS:
            self.children.append(Child("job", become_the_job_process_of))
        if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
            # nohup's choice, which gunicorn would override.
            self.SIGNALS = [each for each in Arbiter.SIGNALS if each != signal.SIGHUP]

    def manage_workers(self) -> None:
        """gunicorn calls this at least once a second."""
        super().manage_workers()
        if self.caretaker:
            self.caretaker.check()
        for child in self.children:
            child.keep_running(after_fork=self._drop_what_is_the_servers)

    def stop(self, graceful: bool = True) -> None:
        deadline = time.monotonic() + (GRACE_SECONDS + 1 if graceful else 0)
        # The clocks stop first, since nobody can move any more.
        for child in self.children:
            child.send(signal.SIGTERM)
        super().stop(graceful)
        for child in self.children:
            child.end_by(deadline)

    def handle_int(self) -> None:
        """Let Ctrl-C finish the requests in hand, as SIGTERM does. A second one cuts them off."""
        self.handle_term()

    def handle_hup(self) -> None:
        """The terminal was closed. gunicorn would reload, and run on unseen."""
        self.handle_term()

    def _drop_what_is_the_servers(self) -> None:
        for listener in self.LISTENERS:
            listener.close()
        for number in (*self.SIGNALS, signal.SIGCHLD):
            signal.signal(number, signal.SIG_DFL)


def _allow_open_files(wanted: int) -> None:
    """Raise this process's limit as far as it may go. Each connection is an open file."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and allowed > soft:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
