"""Putting a backup in place of Trey's schema, in one transaction that any failure rolls back."""

import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import psycopg
from django.apps import apps

from config.database import access
from config.database.backups.archive import SHARED_FUNCTION, Archive, read_archive, rewrite
from config.database.backups.clients import Clients, complaint
from config.database.direct_connection import direct_address, is_direct
from config.errors import OperatorError

AS_SQL = ("--no-owner", "--no-privileges", "--no-tablespaces", "--file=-")
QUIETLY = "SET LOCAL client_min_messages = error;\n"

TABLES = """
SELECT relname FROM pg_class
WHERE relnamespace = quote_ident(%s)::regnamespace AND relkind IN ('r', 'p')
    AND pg_has_role(relowner, 'USAGE')
    AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
"""
# Every process of Trey's connects under the same name as this one, which the URL may have chosen.
OTHER_PROCESSES = """
SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
    AND application_name IN ('trey', current_setting('application_name'))
"""
# pg_restore's own --clean would leave what a later Trey added. The schema itself may be the
# host's, and so may an extension or a function in it.
DROP_STATEMENTS = """
WITH objects (step, kind, catalog, id, namespace, owner) AS (
    SELECT 1, 'TABLE', tableoid, oid, relnamespace, relowner FROM pg_class
    WHERE relkind IN ('r', 'p')
    UNION ALL
    SELECT 2, 'SEQUENCE', tableoid, oid, relnamespace, relowner FROM pg_class WHERE relkind = 'S'
    UNION ALL
    SELECT 3, 'ROUTINE', tableoid, oid, pronamespace, proowner FROM pg_proc
    WHERE proname <> %s OR pronamespace::regnamespace::text <> 'public'
    UNION ALL
    SELECT 4, 'TYPE', tableoid, oid, typnamespace, typowner FROM pg_type
    WHERE typtype IN ('e', 'd') OR typrelid IN (SELECT oid FROM pg_class WHERE relkind = 'c')
)
SELECT format('DROP %%s IF EXISTS %%s CASCADE;', kind, identity)
FROM objects, pg_identify_object(catalog, id, 0)
WHERE namespace = quote_ident(%s)::regnamespace AND pg_has_role(owner, 'USAGE')
    AND (catalog, id) NOT IN (SELECT classid, objid FROM pg_depend WHERE deptype = 'e')
ORDER BY step
"""
FUNCTIONS_THAT_STAY = """
SELECT proname FROM pg_proc JOIN pg_namespace ON pg_namespace.oid = pronamespace
WHERE CASE WHEN proname = %s THEN nspname = 'public'
    ELSE nspname = %s AND NOT pg_has_role(proowner, 'USAGE') END
"""
# Until it is analysed, a table that has just been filled gets poor plans.
ANALYSE_STATEMENTS = """
SELECT format('ANALYZE %I.%I', schemaname, tablename) FROM pg_tables WHERE schemaname = :'schema'
\\gexec
"""


def restore(file: Path, *, replace: bool, schema: str | None = None) -> None:
    """`schema` picks one of the file's. The tables go wherever this database's role looks."""
    clients = Clients(direct_address())
    archive = read_archive(clients, file, schema)
    with access.set_up_lock() as server:
        _check_tables_may_go(server, replace)
        _check_same_role(server, clients)
        _check_unused(server)
        load(clients, archive)
    access.migrate()


def _check_tables_may_go(server: psycopg.Connection[Any], replace: bool) -> None:
    """A backup holds the whole schema, so it would also put another program's data back in time."""
    tables = _column(server, TABLES, access.own_schema(server))
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    if others := sorted(table for table in tables if not table.startswith(prefixes)):
        raise OperatorError(
            f"A restore would discard tables that are not Trey's from {access.describe()}: "
            f"{', '.join(others)}. Move them to another schema, or give Trey a database of its own."
        )
    if tables and not replace:
        raise OperatorError(
            f"There is data in {access.describe()}. Add --replace to discard it for the backup's."
        )


def _check_same_role(server: psycopg.Connection[Any], clients: Clients) -> None:
    """Whoever loads the tables owns them, and Trey's role could not read another's."""
    [usual] = _column(server, "SELECT current_user")
    with access.connect(clients.address) as direct:
        if _column(direct, "SELECT current_user") != [usual]:
            raise OperatorError(f"To restore, TREY_LISTEN_URL must sign in as the role {usual}.")


def _check_unused(server: psycopg.Connection[Any]) -> None:
    # The connections of a server that has just stopped take a moment to go.
    for _ in range(10):
        server.execute("SELECT pg_stat_clear_snapshot()")
        if not server.execute(OTHER_PROCESSES).fetchone():
            return
        time.sleep(0.1)
    advice = "Stop it, and any `trey worker`, then restore."
    if not is_direct(server):
        advice += " A pooler keeps Trey's connections open for a while, unless it is restarted."
    raise OperatorError(f"Trey is running on {access.describe()}. {advice}")


def load(clients: Clients, archive: Archive) -> None:
    """COMMIT is sent only once pg_restore has succeeded."""
    with access.connect(clients.address) as server:
        schema = access.own_schema(server)
        drops = _column(server, DROP_STATEMENTS, SHARED_FUNCTION, schema)
        staying = _column(server, FUNCTIONS_THAT_STAY, SHARED_FUNCTION, schema)
        known_settings = _column(server, "SELECT name FROM pg_settings")
        has_public = _column(server, "SELECT nspname FROM pg_namespace WHERE nspname = 'public'")
    needs_public = any(entry.name == SHARED_FUNCTION for entry in archive.entries)
    creates = ["CREATE SCHEMA public;"] if needs_public and not has_public else []
    wanted = [
        entry.line
        for entry in archive.entries
        if not (entry.kind in ("FUNCTION", "PROCEDURE") and entry.name in staying)
    ]
    options = ("--no-psqlrc", "--set=ON_ERROR_STOP=1", f"--set=schema={schema}", *clients.database)
    with tempfile.NamedTemporaryFile() as listing, tempfile.TemporaryFile() as errors:
        listing.write("\n".join(wanted).encode())
        listing.flush()
        source = (*AS_SQL, "--use-list", listing.name, archive.file)
        sink = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": errors}
        with (
            clients.start("pg_restore", *source, stderr=errors) as reader,
            clients.start("psql", *options, **sink) as psql,
        ):
            assert reader.stdout
            assert psql.stdin
            committing = False
            with suppress(BrokenPipeError), psql.stdin as script:
                _send(script, "BEGIN;", access.NO_TIME_LIMITS, QUIETLY, *drops, *creates)
                script.writelines(rewrite(reader.stdout, archive, schema, known_settings))
                if committing := reader.wait() == 0:
                    _send(script, QUIETLY, ANALYSE_STATEMENTS, "COMMIT;")
            if psql.wait() == 0 and committing:
                return
        errors.seek(0)
        reason = complaint(errors.read())
    raise OperatorError(f"The restore failed, and nothing was changed ({reason}).")


def _column(server: psycopg.Connection[Any], query: str, *values: str) -> list[str]:
    return [value for (value,) in server.execute(query, values)]


def _send(script: IO[bytes], *statements: str) -> None:
    script.write("".join(f"{statement}\n" for statement in statements).encode())
