"""gunicorn, run inside the `trey serve` process with the application already loaded."""

import gc
import logging
import socket
from collections.abc import Callable
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.urls import get_resolver
from django.utils.module_loading import import_string
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from config.database import access
from config.observing import scraping
from config.serving import listening
from config.serving.gevent_balancing import Loads
from config.serving.gunicorn_supervisor import Supervisor

# For a worker's database connections, static files and the like.
SPARE_FILES = 1024


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, when_ready: Callable[[], None]) -> None:
        self.options = {
            "bind": f"fd://{listener.detach()}",
            "backlog": listening.BACKLOG,
            "workers": settings.WORKERS,
            "worker_class": "config.serving.gunicorn_worker.Worker",
            "worker_connections": settings.WORKER_CONNECTIONS,
            "preload_app": True,
            "http_parser": "fast",
            # Longer than the minute for which proxies keep an idle connection, so they close first.
            "keepalive": 75,
            "timeout": 60,
            "graceful_timeout": 8,
            # config.serving.proxy decides whose forwarded headers count.
            "forwarded_allow_ips": "",
            "control_socket_disable": True,
            "logger_class": SharedLog,
            "pre_fork": Loads(settings.WORKERS).assign,
            "child_exit": lambda arbiter, worker: scraping.forget_worker(worker.pid),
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
        # The requests in flight hold more objects than Python's 700, and free them by themselves.
        gc.set_threshold(10_000)
        return application

    def run(self) -> None:
        listening.allow_open_files(settings.WORKER_CONNECTIONS + SPARE_FILES)
        Supervisor(self).run()


class SharedLog(Logger):  # type: ignore[misc]
    """Sends gunicorn's messages through the settings' handler, like everyone else's."""

    def setup(self, cfg: object) -> None:
        self.error_log.propagate = True
        self.error_log.setLevel(logging.NOTSET)

    def access(self, *request: object) -> None:
        """config.observing.requests logs each request."""
