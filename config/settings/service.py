"""The running service: its folder, its port, its workers and its static files."""

import os
from pathlib import Path

from django.utils.functional import lazy

from config import datafolder
from config.settings import environment

DATA_DIR = Path(environment.text("TREY_DATA_DIR") or datafolder.default_folder())
DATA_DIR = DATA_DIR.expanduser().resolve()

HOST = environment.text("TREY_HOST", "127.0.0.1")
# Hosting platforms give the port in PORT. On loopback it would be some other program's.
_on_loopback = HOST.lower() in ("localhost", "::1") or HOST.startswith("127.")
_port = "TREY_PORT" if _on_loopback or environment.text("TREY_PORT") else "PORT"
PORT = environment.integer(_port, 8000, most=65535)
WORKERS = environment.integer("TREY_WORKERS", min(os.cpu_count() or 1, 4), least=1, most=256)
WORKER_CONNECTIONS = environment.integer("TREY_WORKER_CONNECTIONS", 10_000, least=1)
CLIENT_TIMEOUT = environment.integer("TREY_CLIENT_TIMEOUT", 30, least=1, most=3600)

# Dotted paths to functions of no arguments. Each worker calls the first list before it takes
# requests, and the second as soon as it is told to stop, before it waits for open requests.
WORKER_STARTED = ["games.live.worker_hooks.start"]
WORKER_STOPPING = ["games.live.worker_hooks.stop"]

DEBUG = False
ADMIN_PASSWORD = os.environ.get("TREY_ADMIN_PASSWORD", "")
# Lazy, so that a command which signs nothing makes no data folder.
SECRET_KEY = environment.text("TREY_SECRET_KEY") or lazy(datafolder.secret_key, str)(DATA_DIR)

WSGI_APPLICATION = "config.wsgi.application"
STATIC_URL = "/static/"
# `trey serve` fills it, so the operator has no collectstatic step.
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.serving.static_files.Storage"},
}
