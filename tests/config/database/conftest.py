from contextlib import ExitStack
from types import SimpleNamespace

import psycopg
import pytest
from django.db import connection
from psycopg.conninfo import conninfo_to_dict

from config.database import access
from tests.support.api import sign_up


@pytest.fixture(scope="session")
def backup(shared_server, tmp_path_factory):
    """A backup taken while serving, of one finished match and one in progress."""
    ada = sign_up("Ada 🎲", shared_server)
    finished = ada.create(rules={"target": 1}).play_out()
    running = ada.create(rules={"target": 1}).play_out(most=3)
    folder = tmp_path_factory.mktemp("backups")
    result = shared_server.trey("backup", folder)
    assert result.returncode == 0, result.stderr
    (file,) = folder.iterdir()
    exports = [table.host.get(f"{table.path}/export").text for table in (finished, running)]
    return SimpleNamespace(file=file, host=ada, tables=[finished, running], exports=exports)


@pytest.fixture
def use_database(postgres, django_db_blocker):
    """Points the settings at a URL for this test, and gives a superuser's connection to it."""
    usual = {name: connection.settings_dict[name] for name in ("NAME", "USER", "PORT")}

    def use(url):
        address = conninfo_to_dict(url)
        access.disconnect()
        connection.settings_dict.update(
            NAME=address["dbname"], USER=address["user"], PORT=address.get("port", usual["PORT"])
        )
        superuser = psycopg.connect(postgres.url(address["dbname"]), autocommit=True)
        return stack.enter_context(superuser)

    with django_db_blocker.unblock(), ExitStack() as stack:
        yield use
        access.disconnect()
        connection.settings_dict.update(usual)
