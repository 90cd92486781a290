"""Files that the installed programs did not write, or that hold more than one Trey."""

import pytest
from django.conf import settings as usual_settings

from config.database import access, programs
from config.database.backups.archive import Archive, Entry, read_archive, rewrite
from config.database.backups.clients import Clients
from config.database.backups.restore import restore
from config.errors import OperatorError
from games.models import Match

# Version 17 added the first of these to the opening of every restore.
NEWER_PG_RESTORE = r"""#!/bin/sh
case "$*" in *--use-list*) printf 'SET transaction_timeout = 0;\nSET yet_to_come = 0;\n' ;; esac
exec {real} "$@"
"""


def test_a_client_that_is_newer_than_the_server_restores(
    backup, postgres, use_database, settings, tmp_path
):
    real = programs.clients(0, usual_settings.POSTGRES_BIN)[-1]
    (tmp_path / "psql").symlink_to(real / "psql")
    (tmp_path / "pg_restore").write_text(NEWER_PG_RESTORE.format(real=real / "pg_restore"))
    (tmp_path / "pg_restore").chmod(0o755)
    settings.POSTGRES_BIN = str(tmp_path)
    use_database(postgres.new_database("template0"))
    restore(backup.file, replace=False)
    assert Match.objects.filter(id=backup.tables[0].match["id"]).exists()


def test_a_file_with_trey_in_two_schemas_needs_one_to_be_chosen(postgres, use_database, tmp_path):
    use_database(postgres.new_database()).execute(
        "CREATE SCHEMA app; CREATE TABLE app.games_match (); "
        "CREATE TABLE app.django_migrations AS TABLE django_migrations"
    )
    clients, file = Clients(access.address()), tmp_path / "both.dump"
    clients.run("pg_dump", "--format=custom", *clients.database, "--file", file).check_returncode()
    with pytest.raises(OperatorError, match="add --schema app or --schema public"):
        restore(file, replace=True)
    chosen = read_archive(clients, file, "app").entries
    assert {entry.name for entry in chosen if entry.kind == "TABLE"} == {
        "games_match",
        "django_migrations",
    }


def test_neither_rows_nor_the_bodies_of_functions_are_taken_for_anything_else(tmp_path):
    script = """SET lock_timeout = 0;
CREATE FUNCTION jobs.finish() RETURNS void AS $$
UPDATE queue AS jobs
SET status = jobs.next_status;
$$;
COPY jobs.queue (note) FROM stdin;
SET unknown = 0;
jobs.queue costs $$
\\.
SET unknown = 0;
"""
    archive = Archive(tmp_path, "jobs", [Entry("", "TABLE", "queue"), Entry("", "", "finish")])
    lines = rewrite(script.encode().splitlines(True), archive, "public", ["lock_timeout"])
    assert b"".join(lines).decode() == (
        script.removesuffix("SET unknown = 0;\n")
        .replace("FUNCTION jobs.", 'FUNCTION "public".')
        .replace("COPY jobs.", 'COPY "public".')
    )
