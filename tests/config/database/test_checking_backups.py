import pytest

from config.database import access
from config.database.backups import backup
from config.database.backups.clients import Clients
from config.errors import OperatorError

SCRATCH_DATABASES = "SELECT datname FROM pg_database WHERE datname LIKE 'trey_check%'"


@pytest.fixture
def database(postgres, use_database):
    database = use_database(postgres.new_database())
    yield database
    assert not database.execute(SCRATCH_DATABASES).fetchall()


def test_what_is_written_meanwhile_is_not_taken_for_a_difference(database, tmp_path, monkeypatch):
    dump = backup._dump

    def dump_while_serving(*arguments):
        database.execute("INSERT INTO auth_group (name) VALUES ('before')")
        dump(*arguments)
        database.execute("INSERT INTO auth_group (name) VALUES ('after')")

    monkeypatch.setattr(backup, "_dump", dump_while_serving)
    summary = backup.back_up(tmp_path / "busy.dump", summarise=True)
    assert summary["auth_group"].rows == 0
    backup.check(tmp_path / "busy.dump", summary)


def test_one_changed_value_or_one_lost_index_fails_the_check(database, tmp_path):
    backup.back_up(tmp_path / "old.dump")
    database.execute("UPDATE auth_permission SET name = 'other' WHERE codename = 'add_user'")
    database.execute("CREATE INDEX ON games_seat (place)")
    summary = backup.back_up(tmp_path / "new.dump", summarise=True)
    with pytest.raises(OperatorError, match=r"do not rely.* in auth_permission, games_seat\.$"):
        backup.check(tmp_path / "old.dump", summary)


def test_a_backup_signs_nobody_in_to_the_admin(database, tmp_path):
    database.execute("INSERT INTO django_session VALUES ('a-live-cookie', '', 'infinity')")
    summary = backup.back_up(file := tmp_path / "trey.dump", summarise=True)
    backup.check(file, summary)
    script = Clients(access.address()).run("pg_restore", "--file=-", file).stdout
    assert b"django_session" in script
    assert b"a-live-cookie" not in script
