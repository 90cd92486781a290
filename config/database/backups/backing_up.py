"""Writing a backup: one snapshot of Trey's schema, which may be serving meanwhile."""

import os
import tempfile
from pathlib import Path

from config.database import access
from config.database.backups import comparing, schemas
from config.database.backups.clients import Clients, complaint
from config.database.backups.round_the_pooler import direct_address
from config.errors import OperatorError


def back_up(file: Path, *, summarise: bool = False) -> comparing.Summary:
    """With `summarise`, returns what the database held at the very moment of the backup."""
    clients = Clients(direct_address())
    with access.connect(clients.address) as server, server.transaction():
        server.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;" + access.NO_TIME_LIMITS)
        if server.execute("SELECT to_regclass('games_match')").fetchone() == (None,):
            raise OperatorError(
                f"There is nothing of Trey's in {access.describe()}. Check DATABASE_URL."
            )
        schema = schemas.own_schema(server)
        options = [f"--schema={schemas.quoted(schema)}"]
        if schema != "public":
            # For the shared function.
            options += ["--schema=public", "--exclude-table=public.*"]
        if summarise:
            [(snapshot,)] = server.execute("SELECT pg_export_snapshot()")
            options.append(f"--snapshot={snapshot}")
        _dump(clients, options, file)
        return comparing.summarise(server, schema) if summarise else {}


def _dump(clients: Clients, options: list[str], file: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    descriptor, name = tempfile.mkstemp(dir=file.parent, prefix=".trey-", suffix=".partial")
    draft = Path(name)
    try:
        result = clients.run(
            "pg_dump", "--format=custom", *options, *clients.database, "--file", draft
        )
        if result.returncode != 0:
            raise OperatorError(f"No backup was made: {complaint(result.stderr)}")
        os.fsync(descriptor)
        draft.replace(file)
    finally:
        os.close(descriptor)
        draft.unlink(missing_ok=True)
