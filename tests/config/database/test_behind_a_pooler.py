"""Real PgBouncer in transaction mode. It hands out the session that was used last."""

import os
import shutil
import subprocess

import psycopg
import pytest
from django.db import connection

from config.database.backups.backup import back_up
from config.database.backups.restore import restore
from config.database.direct_connection import direct_address
from config.database.programs import Owner
from config.database.url import parse_url
from config.errors import OperatorError
from tests.support.server import wait_until

CONFIGURATION = """
[databases]
* = host={folder} port=5432 user=trey
in_session_mode = host={folder} port=5432 user=trey dbname=postgres pool_mode=session
[pgbouncer]
unix_socket_dir = {folder}
listen_port = 6432
auth_type = any
pool_mode = transaction
"""
CHANGED_SETTINGS = """
SELECT name FROM pg_settings WHERE source = 'session' AND name NOT IN
    -- PgBouncer sets these afresh for each client.
    ('application_name', 'client_encoding', 'DateStyle', 'standard_conforming_strings', 'TimeZone')
"""


@pytest.fixture(scope="module")
def pooler(cluster):
    folder, owner = cluster.socket_folder, Owner.of(cluster.folder)
    cluster.data_folder.chmod(0o711)
    (folder / "pgbouncer.ini").write_text(CONFIGURATION.format(folder=folder))
    (folder / "pgbouncer.ini").chmod(0o644)
    program = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"
    user = owner.uid if os.geteuid() == 0 else None
    with subprocess.Popen([program, "--quiet", folder / "pgbouncer.ini"], user=user) as process:
        try:
            wait_until(lambda: (folder / ".s.PGSQL.6432").exists() or process.poll() is not None)
            yield
        finally:
            process.kill()


@pytest.fixture
def direct_url(pooler, postgres, use_database, monkeypatch):
    """The settings point at the pooler. Afterwards, none of its sessions may have been changed."""
    url = postgres.new_database()
    use_database(f"{url}?port=6432")
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "prepare_threshold", None)
    yield url
    # Each is in a transaction, and so has a different session.
    others = [psycopg.connect(f"{url}?port=6432") for _ in range(4)]
    changed = [other.execute(CHANGED_SETTINGS).fetchall() for other in others]
    for other in others:
        other.close()
    assert not any(changed)


def test_a_connection_leaves_no_setting_behind(direct_url):
    with connection.cursor() as cursor:
        cursor.execute("SHOW jit")
        assert cursor.fetchone() == ("on",)


def test_a_backup_goes_round_it(direct_url, settings, postgres, tmp_path):
    with pytest.raises(OperatorError, match="Set TREY_LISTEN_URL"):
        back_up(tmp_path / "trey.dump")
    settings.LISTEN_ADDRESS = parse_url(postgres.url("test_trey"))
    with pytest.raises(OperatorError, match="different databases"):
        back_up(tmp_path / "trey.dump")
    settings.LISTEN_ADDRESS = parse_url(direct_url)
    assert back_up(tmp_path / "trey.dump", summarise=True)["django_migrations"].rows


def test_a_restore_goes_round_it(backup, direct_url, settings, postgres):
    with pytest.raises(OperatorError, match="Set TREY_LISTEN_URL"):
        restore(backup.file, replace=True)
    postgres.execute("CREATE ROLE listener LOGIN")
    settings.LISTEN_ADDRESS = parse_url(direct_url) | {"user": "listener"}
    with pytest.raises(OperatorError, match="must sign in as the role trey"):
        restore(backup.file, replace=True)
    settings.LISTEN_ADDRESS = parse_url(direct_url)
    restore(backup.file, replace=True)
    with psycopg.connect(direct_url) as database:
        assert database.execute("SELECT 1 FROM games_match").fetchone()


def test_a_pooler_that_takes_prepared_statements_is_gone_round_too(direct_url, tmp_path):
    """PgBouncer takes them by default from 1.24, so Trey runs behind it with no setting changed."""
    connection.settings_dict["OPTIONS"]["prepare_threshold"] = 0
    with pytest.raises(OperatorError, match="Set TREY_LISTEN_URL"):
        back_up(tmp_path / "trey.dump")
    assert not list(tmp_path.iterdir())


def test_the_pooler_is_not_taken_for_the_way_round_it(direct_url, settings, tmp_path):
    settings.LISTEN_ADDRESS = parse_url(f"{direct_url}?port=6432")
    with pytest.raises(OperatorError, match="TREY_LISTEN_URL leads to a pooler too"):
        back_up(tmp_path / "trey.dump")


def test_a_proxy_that_keeps_a_session_for_each_client_is_a_way_round(
    pooler, postgres, use_database, settings
):
    use_database(f"{postgres.url('postgres')}?port=6432")
    settings.LISTEN_ADDRESS = parse_url(f"{postgres.url('in_session_mode')}?port=6432")
    assert direct_address()["dbname"] == "in_session_mode"
