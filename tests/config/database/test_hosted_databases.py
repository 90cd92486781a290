"""A host keeps schemas of its own beside Trey's, and gives Trey a role that may do little.

The stored file was made by release 1.0 as the role `app`, with Trey's tables in the schema `app`.
The host had the schemas `auth` and `extensions`, a function in `public`, an event trigger, a
policy and a publication. It holds one running match, and one player named "app.games_match".
"""

from io import StringIO
from pathlib import Path

import psycopg
import pytest
from django.core.management import call_command

from config.database import access, programs
from config.database.backups.restore import restore
from config.errors import OperatorError
from games.models import Match
from players.models import Player

FROM_1_0 = Path(__file__).parent / "stored" / "hosted-1.0.0.backup"
RENAMED_IN_1_1 = FROM_1_0.with_name("renamed-1.1.0.backup")
RENAME_PUBLIC = 'ALTER SCHEMA public RENAME TO app; ALTER DATABASE "{}" SET search_path = app'
ROLE = "Ada's dice"
HOST = f"""
CREATE ROLE "{ROLE}" LOGIN;
CREATE SCHEMA AUTHORIZATION "{ROLE}";
GRANT CREATE ON SCHEMA public TO "{ROLE}";
CREATE SCHEMA auth;
CREATE TABLE auth.users AS SELECT 'the host' AS name;
CREATE TABLE public.billing AS SELECT 3 AS pounds;
"""


def run(*command):
    output = StringIO()
    call_command(*command, stdout=output)
    return output.getvalue()


def test_a_backup_from_1_0_restores_where_trey_looks_and_brings_nothing_of_the_hosts(
    postgres, use_database
):
    database = use_database(postgres.new_database("template0"))
    said = run("restore", FROM_1_0)
    assert f"the database {database.info.dbname} at {database.info.host}" in said
    assert "Matches: 1." in said
    assert Player.objects.filter(name="app.games_match").exists()
    schemas = "SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information)'"
    assert database.execute(schemas).fetchall() == [("public",)]
    assert not database.execute("SELECT 1 FROM pg_event_trigger").fetchone()


def test_a_role_with_its_own_schema_restores_backs_up_and_checks(
    backup, postgres, use_database, tmp_path, monkeypatch
):
    url = postgres.new_database("template0")
    database = use_database(url.replace("trey@", "Ada's%20dice@"))
    database.execute(HOST)
    restore(backup.file, replace=False)
    matches = Match.objects.count()
    assert database.execute(f'SELECT count(*) FROM "{ROLE}".games_match').fetchone() == (matches,)
    assert matches >= 2

    # The role may not create databases, so the check needs a cluster of its own.
    assert "Checked" in run("backup", "--check", tmp_path / "own.dump")
    restore(tmp_path / "own.dump", replace=True)
    assert Match.objects.count() == matches
    assert Match.objects.update(voided=False) == matches, "The triggers find their function."
    assert database.execute("TABLE auth.users").fetchall() == [("the host",)]
    assert database.execute("TABLE public.billing").fetchall() == [(3,)]

    found = programs.installed
    monkeypatch.setattr(
        programs, "installed", lambda name, at: {} if name == "pg_ctl" else found(name, at)
    )
    with pytest.raises(OperatorError, match=r"NOT checked.*permission denied.*not found.*CREATEDB"):
        run("backup", "--check", tmp_path / "unchecked.dump")
    assert (tmp_path / "unchecked.dump").exists()


def test_tables_spread_over_two_schemas_are_not_half_backed_up(postgres, use_database, tmp_path):
    database = use_database(postgres.new_database())
    database.execute("CREATE SCHEMA trey; ALTER TABLE games_seat SET SCHEMA trey")
    with pytest.raises(OperatorError, match="spread over the schemas public and trey"):
        run("backup", tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("where", ["public", "app"])
def test_a_backup_that_1_1_made_after_public_was_renamed_restores(postgres, use_database, where):
    """The file holds one finished match and one running, with every table in the schema `app`."""
    database = use_database(postgres.new_database("template0"))
    restore(RENAMED_IN_1_1, replace=False)
    if where == "app":
        database.execute(RENAME_PUBLIC.format(database.info.dbname))
    access.disconnect()
    restore(RENAMED_IN_1_1, replace=True)
    statuses = database.execute(f"SELECT status FROM {where}.games_match ORDER BY 1").fetchall()
    assert statuses == [("finished",), ("playing",)]
    with pytest.raises(psycopg.errors.RaiseException):
        database.execute(f"DELETE FROM {where}.games_event")


def test_a_backup_made_after_public_was_renamed_passes_its_check(postgres, use_database, tmp_path):
    database = use_database(postgres.new_database())
    database.execute(RENAME_PUBLIC.format(database.info.dbname))
    assert "Checked" in run("backup", "--check", tmp_path / "renamed.dump")
    # That leaves the triggers' function in `public`, and here is another beside the tables.
    restore(tmp_path / "renamed.dump", replace=True)
    database.execute("CREATE FUNCTION app._pgtrigger_should_ignore(name) RETURNS bool RETURN false")
    assert "Checked" in run("backup", "--check", tmp_path / "both.dump")
