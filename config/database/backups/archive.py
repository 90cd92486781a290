"""Reading a backup file: whether it is whole and Trey's, and which part of it is Trey's."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from django.db.migrations.loader import MigrationLoader

from config.database.backups.clients import Clients, complaint
from config.database.backups.schemas import SHARED_FUNCTION
from config.errors import OperatorError

OWN_APPS = ("games", "players")
# The rest, such as grants, policies and publications, names a host's roles or is the host's own.
KINDS = (
    "TYPE|DOMAIN|FUNCTION|PROCEDURE|AGGREGATE|TABLE|TABLE DATA|TABLE ATTACH|DEFAULT|ROW SECURITY"
    "|SEQUENCE|SEQUENCE OWNED BY|SEQUENCE SET|VIEW|MATERIALIZED VIEW|MATERIALIZED VIEW DATA"
    "|INDEX|INDEX ATTACH|CONSTRAINT|CHECK CONSTRAINT|FK CONSTRAINT|TRIGGER|RULE|STATISTICS"
)
# A line of `pg_restore --list` is: id; two oids, the kind, the schema, the name and the owner.
LINE_START = r"^\d+; \d+ \d+ "


@dataclass(frozen=True)
class Entry:
    line: str
    kind: str
    name: str


@dataclass(frozen=True)
class Archive:
    file: Path
    #: Where Trey's tables were, and what to restore: that schema and the shared function.
    schema: str
    entries: list[Entry]


def read_archive(clients: Clients, file: Path, schema: str | None = None) -> Archive:
    _check_whole(clients, file)
    listing = clients.run("pg_restore", "--list", file).stdout.decode(errors="replace")
    schema = _choose_schema(file, listing, schema)
    _check_migrations(clients, file, schema)
    own = rf"({KINDS}) {re.escape(schema)} ([^ (\n]+)"
    shared = rf"(FUNCTION) public ({SHARED_FUNCTION})\b"
    entries = [
        Entry(line, *found.groups())
        for line in listing.splitlines()
        if (found := re.match(LINE_START + own, line) or re.match(LINE_START + shared, line))
    ]
    # An extension's table comes as rows alone.
    tables = {entry.name for entry in entries if entry.kind == "TABLE"}
    entries = [entry for entry in entries if entry.kind != "TABLE DATA" or entry.name in tables]
    return Archive(file, schema, entries)


def _check_whole(clients: Clients, file: Path) -> None:
    reading = clients.run("pg_restore", "--file", os.devnull, file)
    if b"unsupported version" in reading.stderr:
        raise OperatorError(
            f"{file} was written by a newer PostgreSQL client than any found here. "
            "Install one as new, or set TREY_POSTGRES_BIN to its folder."
        )
    if reading.returncode != 0:
        raise OperatorError(
            f"{file} is not a whole backup, so nothing was changed ({complaint(reading.stderr)})."
        )


def _choose_schema(file: Path, listing: str, wanted: str | None) -> str:
    """A file from release 1.0 has every schema of its database, and so may hold Trey twice."""
    found = re.findall(LINE_START + r"TABLE DATA (.+?) games_match ", listing, re.MULTILINE)
    if not found:
        raise OperatorError(f"{file} is not a backup of Trey, so nothing was changed.")
    if wanted in found or (wanted is None and len(found) == 1):
        return wanted or str(found[0])
    choices = " or ".join(f"--schema {schema}" for schema in found)
    raise OperatorError(f"Say which of Trey's schemas in {file} to restore: add {choices}.")


def _check_migrations(clients: Clients, file: Path, schema: str) -> None:
    only = ("--data-only", f"--schema={schema}", "--table=django_migrations")
    history = clients.run("pg_restore", "--file=-", *only, file).stdout.decode(errors="replace")
    rows = [line.split("\t") for line in history.splitlines() if line.count("\t") > 1]
    applied = {(app, name) for _, app, name, *_ in rows if app in OWN_APPS}
    if {app for app, _ in applied} != set(OWN_APPS):
        raise OperatorError(f"{file} is not a backup of Trey, so nothing was changed.")
    if not applied <= MigrationLoader(None).disk_migrations.keys():
        raise OperatorError(f"{file} was made by a later Trey. Upgrade this one, then restore.")
