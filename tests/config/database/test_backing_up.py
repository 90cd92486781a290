import pytest
from django.core.management import call_command

from config.errors import OperatorError
from tests.support.api import Client, Table, ok
from tests.support.server import wait_until


def test_a_restore_elsewhere_gives_the_same_exports_and_plays_on(backup, new_server):
    server = new_server()
    result = server.trey("restore", backup.file)
    assert result.returncode == 0, result.stderr
    assert server.cluster.pid is None
    assert "lacks" not in result.stdout

    ada = Client(backup.host.token, backup.host.id, server.start())
    assert [ada.get(f"{table.path}/export").text for table in backup.tables] == backup.exports
    # The same secret throws the same dice, so the match ends as it does where it began.
    running = backup.tables[1].match
    there, here = (Table(host, running).play_out().match for host in (backup.host, ada))
    assert (here["status"], here["state"]) == ("finished", there["state"])
    assert ada.create().move("roll")["status"] == "playing"


def test_restored_without_its_key_a_running_match_goes_on_from_a_new_secret(
    backup, new_server, tmp_path
):
    server = new_server(TREY_SECRET_KEY=None)
    assert "a key that this machine lacks" in server.trey("restore", backup.file).stdout

    ada, running = Client(backup.host.token, backup.host.id, server.start()), backup.tables[1]
    wait_until(lambda: ok(ada.get(running.path))["dice"] != running.match["dice"], 20)
    table = Table(ada, ok(ada.get(running.path))).play_out()
    assert table.match["status"] == "finished"
    (tmp_path / "match.json").write_text(ada.get(f"{table.path}/export").text)
    verified = server.trey("verify", tmp_path / "match.json")
    assert verified.returncode == 0, verified.stderr
    assert "went on from a new one" in verified.stdout


def test_only_its_owner_can_read_a_backup(backup):
    assert backup.file.stat().st_mode & 0o077 == 0


def test_a_backup_overwrites_no_file_unasked(tmp_path):
    file = tmp_path / "old.dump"
    file.write_text("old")
    with pytest.raises(OperatorError, match="add --replace"):
        call_command("backup", file)
    assert file.read_text() == "old"


def test_a_mistyped_data_folder_is_not_backed_up_as_an_empty_database(settings, tmp_path):
    settings.EMBEDDED_DATABASE, settings.DATA_DIR = True, tmp_path / "mistyped"
    with pytest.raises(OperatorError, match="There is no database in"):
        call_command("backup", tmp_path)
    assert not list(tmp_path.iterdir())
