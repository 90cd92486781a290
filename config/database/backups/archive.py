"""A backup file: whether it is whole, which part of it is Trey's, and the SQL that loads it."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from django.db.migrations.loader import MigrationLoader

from config.database.access import quoted
from config.database.backups.clients import Clients, complaint
from config.errors import OperatorError

OWN_APPS = ("games", "players")
#: django-pgtrigger's triggers call this function in `public`, wherever the tables are.
SHARED_FUNCTION = "_pgtrigger_should_ignore"
# The rest, such as grants, policies and publications, names a host's roles or is the host's own.
KINDS = (
    "TYPE|DOMAIN|FUNCTION|PROCEDURE|AGGREGATE|TABLE|TABLE DATA|TABLE ATTACH|DEFAULT|ROW SECURITY"
    "|SEQUENCE|SEQUENCE OWNED BY|SEQUENCE SET|VIEW|MATERIALIZED VIEW|MATERIALIZED VIEW DATA"
    "|INDEX|INDEX ATTACH|CONSTRAINT|CHECK CONSTRAINT|FK CONSTRAINT|TRIGGER|RULE|STATISTICS"
)
# A line of `pg_restore --list` is: id; two oids, the kind, the schema, the name and the owner.
LINE_START = r"^\d+; \d+ \d+ "

SETTING = re.compile(rb"SET (\w+) = .*;\n")
ROWS_BEGIN = re.compile(rb"COPY .* FROM stdin;\n")
ROWS_END = b"\\.\n"
DOLLAR_QUOTE = re.compile(rb"\$\w*\$")
CREATE_SHARED_FUNCTION = re.compile(rf"(?<=^CREATE FUNCTION ).+(?=\.{SHARED_FUNCTION}\()".encode())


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
    own = re.compile(rf"{LINE_START}({KINDS}) {re.escape(schema)} (?!{SHARED_FUNCTION})([^ (\n]+)")
    # A `public` that was renamed took the function with it, and a new `public` may have another.
    shared = re.compile(rf"{LINE_START}(FUNCTION) .+ ({SHARED_FUNCTION})\(")
    lines = listing.splitlines()
    entries = [Entry(line, *found.groups()) for line in lines if (found := shared.match(line))][:1]
    entries += [Entry(line, *found.groups()) for line in lines if (found := own.match(line))]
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


def rewrite(
    lines: Iterable[bytes], archive: Archive, schema: str, known_settings: Collection[str]
) -> Iterator[bytes]:
    """Fit the SQL that pg_restore writes to the database that will run it.

    pg_restore cannot load into another schema, and it opens with every setting of its own version,
    which an older server refuses. The rows of the tables pass through untouched.
    """

    def new_schema(found: re.Match[bytes]) -> bytes:
        return ("'" + _in_a_string(quoted(schema)) if found["string"] else quoted(schema)).encode()

    old_schema = _qualifier(archive)
    lines = iter(lines)
    open_quote = None
    for line in lines:
        if not open_quote and (setting := SETTING.fullmatch(line)):
            if setting[1].decode() in known_settings:
                yield line
        else:
            yield CREATE_SHARED_FUNCTION.sub(b"public", old_schema.sub(new_schema, line))
        if not open_quote and ROWS_BEGIN.fullmatch(line):
            yield from _rows(lines)
        elif open_quote or not line.startswith(b"--"):
            open_quote = _quote_open_after(line, open_quote)


def _qualifier(archive: Archive) -> re.Pattern[bytes]:
    """The old schema before the name of something in it. Elsewhere the word may be an alias."""
    names = "|".join({re.escape(entry.name) for entry in archive.entries} - {SHARED_FUNCTION})
    spellings = (quoted(archive.schema), _in_a_string(quoted(archive.schema)), archive.schema)
    schema = "|".join(map(re.escape, spellings))
    pattern = rf"""(?P<string>')?(?<![\w".])(?:{schema})(?=\."?(?:{names})(?!\w))"""
    return re.compile(pattern.encode())


def _in_a_string(name: str) -> str:
    """As a sequence is named in nextval('...')."""
    return name.replace("'", "''")


def _rows(lines: Iterator[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield line
        if line == ROWS_END:
            return


def _quote_open_after(line: bytes, open_quote: bytes | None) -> bytes | None:
    """A function's body stands between dollar quotes, and a SET there is part of an UPDATE."""
    for quote in DOLLAR_QUOTE.findall(line):
        if open_quote is None:
            open_quote = quote
        elif open_quote == quote:
            open_quote = None
    return open_quote
