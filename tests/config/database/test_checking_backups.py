import pytest

from config.database.backups import backing_up, checking
from config.errors import OperatorError

SCRATCH_DATABASES = "SELECT datname FROM pg_database WHERE datname LIKE 'trey_check%'"


@pytest.fixture
def database(postgres, use_database):
    database = use_database(postgres.new_database())
    yield database
    assert not database.execute(SCRATCH_DATABASES).fetchall()


def test_what_is_written_meanwhile_is_not_taken_for_a_difference(database, tmp_path, monkeypatch):
    dump = backing_up._dump

    def dump_while_serving(*arguments):
        database.execute("INSERT INTO auth_group (name) VALUES ('before')")
        dump(*arguments)
        database.execute("INSERT INTO auth_group (name) VALUES ('after')")

    monkeypatch.setattr(backing_up, "_dump", dump_while_serving)
    summary = backing_up.back_up(tmp_path / "busy.dump", summarise=True)
    assert summary["auth_group"].rows == 0
    checking.check(tmp_path / "busy.dump", summary)


def test_one_changed_value_or_one_lost_index_fails_the_check(database, tmp_path):
    backing_up.back_up(tmp_path / "old.dump")
    database.execute("UPDATE auth_permission SET name = 'other' WHERE codename = 'add_user'")
    database.execute("CREATE INDEX ON games_seat (place)")
    summary = backing_up.back_up(tmp_path / "new.dump", summarise=True)
    with pytest.raises(OperatorError, match=r"do not rely.* in auth_permission, games_seat\.$"):
        checking.check(tmp_path / "old.dump", summary)
