"""Putting a backup in place of Trey's schema, in one transaction that any failure rolls back."""

import subprocess
import tempfile
from contextlib import suppress
from typing import IO, Any

import psycopg

from config.database import access
from config.database.backups.archive import Archive
from config.database.backups.clients import Clients, complaint
from config.database.backups.rewriting import rewrite
from config.database.backups.schemas import SHARED_FUNCTION, own_schema
from config.errors import OperatorError

AS_SQL = ("--no-owner", "--no-privileges", "--no-tablespaces", "--file=-")
QUIETLY = "SET LOCAL client_min_messages = error;\n"

# pg_restore's own --clean would leave what a later Trey added. The schema itself may be the
# host's, and so may an extension or a function in it.
DROP_STATEMENTS = """
WITH objects (step, kind, catalog, id, namespace, owner) AS (
    SELECT 1, 'TABLE', tableoid, oid, relnamespace, relowner FROM pg_class
    WHERE relkind IN ('r', 'p')
    UNION ALL
    SELECT 2, 'SEQUENCE', tableoid, oid, relnamespace, relowner FROM pg_class WHERE relkind = 'S'
    UNION ALL
    SELECT 3, 'ROUTINE', tableoid, oid, pronamespace, proowner FROM pg_proc WHERE proname <> %s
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


def load(clients: Clients, archive: Archive) -> None:
    """COMMIT is sent only once pg_restore has succeeded."""
    with access.connect(clients.address) as server:
        schema = own_schema(server)
        drops = _column(server, DROP_STATEMENTS, SHARED_FUNCTION, schema)
        staying = _column(server, FUNCTIONS_THAT_STAY, SHARED_FUNCTION, schema)
        known_settings = _column(server, "SELECT name FROM pg_settings")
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
                _send(script, "BEGIN;", access.NO_TIME_LIMITS, QUIETLY, *drops)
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
