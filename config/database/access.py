"""Reaching the configured database from a command, finding Trey's schema, and migrating it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import psycopg
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from config.database.cluster import Cluster, using
from config.database.programs import OLDEST_VERSION
from config.errors import OperatorError, first_line

SET_UP_LOCK = int.from_bytes(b"trey")
# A role may have limits that suit requests, which these long transactions would run into.
NO_TIME_LIMITS = """
SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0;
SET LOCAL idle_in_transaction_session_timeout = 0;
"""
SCHEMAS_OF = """
SELECT DISTINCT nspname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE pg_class.oid IN (SELECT to_regclass(name) FROM unnest(%s::text[]) name) ORDER BY 1
"""

Address = dict[str, Any]


def address() -> Address:
    """The configured database, in libpq's keywords."""
    known = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
    parameters = connection.get_connection_params()
    return {name: value for name, value in parameters.items() if name in known}


def connect(to: Address | None = None) -> psycopg.Connection[Any]:
    """A connection outside the pool, which unlike the pool tells why it failed."""
    try:
        return psycopg.connect(**(to or address()), autocommit=True, prepare_threshold=None)
    except psycopg.Error as error:
        raise OperatorError(
            f"Cannot reach the database; check DATABASE_URL ({first_line(error)})."
        ) from None


def describe() -> str:
    """Which database is in use, in words for an operator and without its password."""
    if settings.EMBEDDED_DATABASE:
        return f"the embedded database in {settings.DATA_DIR}"
    with connect() as server:
        return f"the database {server.info.dbname} at {server.info.host}:{server.info.port}"


def embedded_cluster() -> Cluster | None:
    return Cluster(settings.DATA_DIR, settings.POSTGRES_BIN) if settings.EMBEDDED_DATABASE else None


@contextmanager
def database() -> Iterator[None]:
    """Have the database answering for the length of the block, starting the embedded one."""
    with ExitStack() as stack:
        if cluster := embedded_cluster():
            stack.enter_context(using(cluster))
        with connect() as probe:
            _check_fit(probe.info)
        stack.callback(disconnect)
        yield


def disconnect() -> None:
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]


@contextmanager
def set_up_lock() -> Iterator[psycopg.Connection[Any]]:
    """Take turns with every other process, on any machine, that sets this database up."""
    with connect() as holder, holder.transaction():
        holder.execute(NO_TIME_LIMITS)
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [SET_UP_LOCK])
        yield holder


def migrate() -> None:
    with set_up_lock():
        call_command("migrate", interactive=False, verbosity=0)


def own_schema(server: psycopg.Connection[Any]) -> str:
    """Where the role's search_path finds Trey's tables, or else where Trey would make them.

    A host may keep other schemas in the same database, and those are left alone.
    """
    tables = ["django_migrations", *(model._meta.db_table for model in apps.get_models())]
    found = [schema for (schema,) in server.execute(SCHEMAS_OF, [tables])]
    if len(found) > 1:
        raise OperatorError(
            f"Trey's tables are spread over the schemas {' and '.join(found)}. "
            "Bring them into one with ALTER TABLE ... SET SCHEMA."
        )
    [(first_on_path,)] = server.execute("SELECT current_schema()")
    if not found and not first_on_path:
        raise OperatorError("The role's search_path names no schema that exists. Create one.")
    return found[0] if found else str(first_on_path)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _check_fit(server: psycopg.ConnectionInfo) -> None:
    if (version := server.server_version // 10_000) < OLDEST_VERSION:
        raise OperatorError(f"Trey needs PostgreSQL {OLDEST_VERSION} or later, not {version}.")
    if (encoding := server.parameter_status("server_encoding")) != "UTF8":
        raise OperatorError(f"The database's encoding is {encoding}. Create one in UTF8 for Trey.")
