"""Checking a backup: restoring it into a scratch database, and comparing that with its source."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
from django.conf import settings

from config.database import access, sharing
from config.database.backups import comparing, schemas
from config.database.backups.archive import read_archive
from config.database.backups.clients import Clients
from config.database.backups.loading import load
from config.database.backups.round_the_pooler import direct_address
from config.database.cluster import Cluster
from config.errors import OperatorError, first_line

CHECK_LOCK = int.from_bytes(b"treychk")


def check(file: Path, expected: comparing.Summary) -> None:
    with _scratch_database() as address:
        clients = Clients(address)
        try:
            load(clients, read_archive(clients, file))
        except OperatorError as error:
            raise OperatorError(f"The check failed, so do not rely on {file}. {error}") from None
        with access.connect(address) as scratch:
            found = comparing.summarise(scratch, schemas.own_schema(scratch))
    if differing := comparing.differing_tables(expected, found):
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
                schema = schemas.quoted(schemas.own_schema(server))
                new.execute(f"CREATE SCHEMA IF NOT EXISTS {schema}")
            yield scratch
        finally:
            server.execute(drop)


@contextmanager
def _in_a_temporary_cluster() -> Iterator[access.Address]:
    with tempfile.TemporaryDirectory(prefix="trey-check-") as folder:
        cluster = Cluster(Path(folder), settings.POSTGRES_BIN, durable=False)
        with sharing.using(cluster):
            yield cluster.address
