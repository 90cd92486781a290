"""Which PostgreSQL to use, and how to connect to it."""

import os
from typing import Any

from config.database.cluster import Cluster
from config.database.url import names_a_pooler, parse_url
from config.settings import environment
from config.settings.service import DATA_DIR

_outside: dict[str, Any] = environment.parsed(
    "DATABASE_URL", {}, parse_url, "like postgresql://user:password@host:5432/name", secret=True
)
_timeout = environment.integer("TREY_DATABASE_TIMEOUT", 3, least=1, most=600)
_pool = environment.integer("TREY_DATABASE_POOL", 8, least=2, most=1000)
_pooled = names_a_pooler(os.environ.get("DATABASE_URL", "").strip())
_prepare = environment.flag("TREY_PREPARED_STATEMENTS", not _pooled)

#: More requests than this would not get their turn in time, so they are refused at once.
WAITING_FOR_EACH_CONNECTION = 128
#: How many of a worker's connections may wait for the rows of locked matches.
MOST_WAITING_FOR_LOCKS = max(1, _pool // 4)

POSTGRES_BIN = environment.text("TREY_POSTGRES_BIN")
EMBEDDED_DATABASE = not _outside

_address = _outside or Cluster(DATA_DIR).address
DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "config.database.backend",
        "NAME": _address.pop("dbname"),
        "USER": _address.pop("user", ""),
        "PASSWORD": _address.pop("password", ""),
        "HOST": _address.pop("host", ""),
        "PORT": _address.pop("port", ""),
        "CONN_MAX_AGE": 0,
        # A transaction pooler keeps neither prepared statements nor cursors between transactions.
        "DISABLE_SERVER_SIDE_CURSORS": not _prepare,
        "OPTIONS": {
            "application_name": "trey",
            "connect_timeout": _timeout,
            # Notice within a minute that the other end has gone without a word.
            "keepalives_idle": 30,
            "keepalives_interval": 10,
            "keepalives_count": 3,
            "tcp_user_timeout": 60_000,
            **_address,
            "prepare_threshold": 0 if _prepare else None,
            "pool": {
                "min_size": 1,
                "max_size": _pool,
                "max_waiting": _pool * WAITING_FOR_EACH_CONNECTION,
                "timeout": _timeout,
                # Give up early and let the next request try again. The pool's own back-off
                # would leave the service down for minutes after the database has come back.
                "reconnect_timeout": 1,
            },
        },
    }
}
