import pytest

from config.database import access
from config.database.backups.archive import read_archive
from config.database.backups.backup import back_up
from config.database.backups.clients import Clients
from config.database.backups.restore import load, restore
from config.errors import OperatorError


@pytest.fixture
def target(postgres, use_database):
    """A database with data of its own."""
    database = use_database(postgres.new_database())
    database.execute("CREATE TABLE games_precious AS SELECT 3 AS face")
    return database


def assert_refused(target, file, saying, replace=True):
    with pytest.raises(OperatorError, match=saying):
        restore(file, replace=replace)
    assert target.execute("SELECT face FROM games_precious").fetchall() == [(3,)]


def cut_off(backup, folder, length):
    file = folder / "cut.dump"
    file.write_bytes(backup.file.read_bytes()[:length])
    return file


def test_it_overwrites_nothing_unasked(backup, target):
    assert_refused(target, backup.file, "Add --replace", replace=False)


def test_asked_to_it_replaces_everything(backup, target):
    restore(backup.file, replace=True)
    assert target.execute("SELECT to_regclass('games_precious')").fetchone() == (None,)
    matches = {id for (id,) in target.execute("SELECT id::text FROM games_match")}
    assert matches >= {table.match["id"] for table in backup.tables}


def test_it_never_discards_another_programs_tables(backup, target):
    target.execute("CREATE TABLE invoices AS SELECT 3 AS pounds")
    assert_refused(target, backup.file, "not Trey's.*: invoices\\. Move them")
    assert target.execute("TABLE invoices").fetchall() == [(3,)]


def test_a_cut_off_file_leaves_the_old_data(backup, target, tmp_path):
    for length in (0, 1000, -1000, -1):
        assert_refused(target, cut_off(backup, tmp_path, length), "not a whole backup")


def test_a_file_that_ends_while_it_is_loading_leaves_the_old_data(backup, target, tmp_path):
    clients = Clients(access.address())
    archive = read_archive(clients, cut_off(backup, tmp_path, None))
    cut_off(backup, tmp_path, -1000)
    with pytest.raises(OperatorError, match="nothing was changed"):
        load(clients, archive)
    assert target.execute("SELECT face FROM games_precious").fetchall() == [(3,)]


def test_a_file_from_a_newer_postgresql_is_not_called_damaged(backup, target, tmp_path):
    file, signature = tmp_path / "newer.dump", b"PGDMP\x01"
    file.write_bytes(signature + b"\x63" + backup.file.read_bytes()[len(signature) + 1 :])
    assert_refused(target, file, "newer PostgreSQL")


def test_a_statement_that_fails_leaves_the_old_data(backup, target):
    target.execute("ALTER TABLE auth_group RENAME TO auth_old; CREATE VIEW auth_group AS SELECT 1")
    assert_refused(target, backup.file, "nothing was changed.*auth_group")


def test_it_waits_for_trey_to_be_stopped(backup, target):
    with access.connect():
        assert_refused(target, backup.file, "Stop it")


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        ("UPDATE django_migrations SET name = '9999_' || id WHERE app = 'games'", "a later Trey"),
        ("DELETE FROM django_migrations WHERE app = 'games'", "not a backup of Trey"),
    ],
)
def test_a_backup_that_this_trey_could_not_run_is_refused(target, tmp_path, change, saying):
    target.execute(change)
    back_up(tmp_path / "other.dump")
    assert_refused(target, tmp_path / "other.dump", saying)
