"""Writing a backup, which is one snapshot of Trey's schema, and checking that it restores."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import psycopg
from django.conf import settings
from psycopg import sql

from config.database import access
from config.database.backups.archive import read_archive
from config.database.backups.clients import Clients, complaint
from config.database.backups.restore import load
from config.database.cluster import Cluster, using
from config.database.direct_connection import direct_address
from config.errors import OperatorError, first_line

CHECK_LOCK = int.from_bytes(b"treychk")
#: A row's key is the very cookie that signs a browser in to the admin, so no backup holds one.
SIGN_INS = "django_session"
# Rows are hashed as text, which each of these settings would change.
SAME_TEXT_EVERYWHERE = """
SET LOCAL timezone = 'UTC'; SET LOCAL datestyle = 'ISO'; SET LOCAL intervalstyle = 'postgres';
SET LOCAL bytea_output = 'hex'; SET LOCAL extra_float_digits = 1;
"""
# From version 18, NOT NULL is listed as a constraint of the type 'n'.
TABLES = """
SELECT relname,
    (SELECT count(*) FROM pg_index WHERE indrelid = pg_class.oid AND indisvalid),
    (SELECT count(*) FROM pg_constraint WHERE conrelid = pg_class.oid AND contype <> 'n'),
    (SELECT count(*) FROM pg_trigger WHERE tgrelid = pg_class.oid AND NOT tgisinternal)
FROM pg_class WHERE relnamespace = quote_ident(%s)::regnamespace AND relkind = 'r'
    AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
"""
ROWS = sql.SQL("SELECT count(*), coalesce(sum(hashtextextended((t.*)::text, 0)), 0) FROM {} t")


class TableSummary(NamedTuple):
    """What a table holds, in a form that can be compared between two databases."""

    rows: int
    checksum: int
    indexes: int
    constraints: int
    triggers: int


Summary = dict[str, TableSummary]


def back_up(file: Path, *, summarise: bool = False) -> Summary:
    """With `summarise`, returns what the database held at the very moment of the backup."""
    clients = Clients(direct_address())
    with access.connect(clients.address) as server, server.transaction():
        server.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;" + access.NO_TIME_LIMITS)
        if server.execute("SELECT to_regclass('games_match')").fetchone() == (None,):
            raise OperatorError(
                f"There is nothing of Trey's in {access.describe()}. Check DATABASE_URL."
            )
        schema = access.own_schema(server)
        options = [f"--schema={access.quoted(schema)}", f"--exclude-table-data=*.{SIGN_INS}"]
        if schema != "public":
            # For django-pgtrigger's function.
            options += ["--schema=public", "--exclude-table=public.*"]
        if summarise:
            [(snapshot,)] = server.execute("SELECT pg_export_snapshot()")
            options.append(f"--snapshot={snapshot}")
        _dump(clients, options, file)
        return _summarise(server, schema) if summarise else {}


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


def _summarise(server: psycopg.Connection[Any], schema: str) -> Summary:
    summary = {}
    with server.transaction():
        server.execute(SAME_TEXT_EVERYWHERE)
        for table, *parts in server.execute(TABLES, [schema]).fetchall():
            query = ROWS.format(sql.Identifier(schema, table))
            [(rows, checksum)] = [(0, 0)] if table == SIGN_INS else server.execute(query)
            summary[table] = TableSummary(rows, int(checksum), *parts)
    return summary


def check(file: Path, expected: Summary) -> None:
    """Restore the file into a scratch database, and compare that with its source."""
    with _scratch_database() as address:
        clients = Clients(address)
        try:
            load(clients, read_archive(clients, file))
        except OperatorError as error:
            raise OperatorError(f"The check failed, so do not rely on {file}. {error}") from None
        with access.connect(address) as scratch:
            found = _summarise(scratch, access.own_schema(scratch))
    tables = sorted(expected | found)
    if differing := [table for table in tables if expected.get(table) != found.get(table)]:
        raise OperatorError(
            f"The check failed, so do not rely on {file}. "
            f"Restored, it differs from the database in {', '.join(differing)}."
        )


@contextmanager
def _scratch_database() -> Iterator[access.Address]:
    """The same server is tried first, since that is where a restore would have to work."""
    reasons = []
    with ExitStack() as stack:
        for place in (_on_the_same_server, _in_a_temporary_cluster):
            try:
                address = stack.enter_context(place())
                break
            except (psycopg.Error, OperatorError, OSError) as error:
                reasons.append(first_line(error).partition(". ")[0].rstrip("."))
        else:
            raise OperatorError(
                "The backup was made but NOT checked, since there is nowhere to restore it. "
                f"On the database's server: {reasons[0]}. On this machine: {reasons[1]}. "
                "Give the role CREATEDB, or install PostgreSQL's server programs here."
            )
        yield address


@contextmanager
def _on_the_same_server() -> Iterator[access.Address]:
    address = direct_address()
    with access.connect(address) as turn, turn.transaction(), access.connect(address) as server:
        turn.execute(access.NO_TIME_LIMITS)
        turn.execute("SELECT pg_advisory_xact_lock(%s)", [CHECK_LOCK])
        # Always the same name, so that what a killed check left is dropped by the next.
        [(name,)] = server.execute(
            "SELECT 'trey_check_' || oid FROM pg_database WHERE datname = current_database()"
        )
        drop = f"DROP DATABASE IF EXISTS {name}"
        server.execute(drop)
        server.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8'")
        try:
            server.execute(f"REVOKE ALL ON DATABASE {name} FROM PUBLIC")
            scratch = address | {"dbname": name}
            with access.connect(scratch) as new:
                # This may be the only schema on the role's search_path.
                schema = access.quoted(access.own_schema(server))
                new.execute(f"CREATE SCHEMA IF NOT EXISTS {schema}")
            yield scratch
        finally:
            server.execute(drop)


@contextmanager
def _in_a_temporary_cluster() -> Iterator[access.Address]:
    with tempfile.TemporaryDirectory(prefix="trey-check-") as folder:
        cluster = Cluster(Path(folder), settings.POSTGRES_BIN, durable=False)
        with using(cluster):
            yield cluster.address
