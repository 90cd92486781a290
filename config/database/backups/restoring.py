"""Restoring a backup into the configured database, once it is known to be safe."""

import time
from pathlib import Path
from typing import Any

import psycopg

from config.database import access, sessions
from config.database.backups.archive import read_archive
from config.database.backups.clients import Clients
from config.database.backups.loading import load
from config.database.backups.schemas import own_schema
from config.errors import OperatorError

HAS_TABLES = """
SELECT 1 FROM pg_class WHERE relnamespace = quote_ident(%s)::regnamespace AND relkind IN ('r', 'p')
    AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
"""
# Every process of Trey's connects under the same name as this one, which the URL may have chosen.
OTHER_PROCESSES = """
SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
    AND application_name IN ('trey', current_setting('application_name'))
"""


def restore(file: Path, *, replace: bool, schema: str | None = None) -> None:
    """`schema` picks one of the file's. The tables go wherever this database's role looks."""
    clients = Clients(access.address())
    archive = read_archive(clients, file, schema)
    with access.set_up_lock() as server:
        if server.execute(HAS_TABLES, [own_schema(server)]).fetchone() and not replace:
            raise OperatorError(
                f"There is data in {access.describe()}. "
                "Add --replace to discard it for the backup's."
            )
        _check_unused(server)
        load(clients, archive)
    access.migrate()


def _check_unused(server: psycopg.Connection[Any]) -> None:
    # The connections of a server that has just stopped take a moment to go.
    for _ in range(10):
        server.execute("SELECT pg_stat_clear_snapshot()")
        if not server.execute(OTHER_PROCESSES).fetchone():
            return
        time.sleep(0.1)
    advice = "Stop it, and any `trey worker`, then restore."
    if not sessions.is_direct(server):
        advice += " A pooler keeps Trey's connections open for a while, unless it is restarted."
    raise OperatorError(f"Trey is running on {access.describe()}. {advice}")
