import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest
from django.conf import settings

from config.database import programs
from config.database.cluster import Cluster, using
from config.errors import OperatorError


def show(cluster, setting):
    with psycopg.connect(**cluster.address) as connection:
        return connection.execute(f"SHOW {setting}").fetchone()[0]


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """Too long for a socket, awkward for a shell, and under a parent that nobody else may enter."""
    parent = tmp_path_factory.mktemp("private")
    parent.chmod(0o700)
    folder = parent / ("Ada's dice, " + "long " * 20 + "é")
    cluster = Cluster(folder, settings.POSTGRES_BIN, durable=False)
    yield cluster
    cluster.stop()


def test_two_starts_at_once_make_one_cluster_and_the_last_to_leave_stops_it(awkward):
    with ExitStack() as first, ExitStack() as second, ThreadPoolExecutor() as threads:
        list(threads.map(lambda user: user.enter_context(using(awkward)), [first, second]))
        first.close()
        assert show(awkward, "server_encoding") == "UTF8"
    assert awkward.pid is None


def test_it_is_private_and_widens_no_parent(awkward):
    with using(awkward):
        assert show(awkward, "listen_addresses") == ""
        assert awkward.socket_folder.stat().st_mode & 0o077 == 0
    assert awkward.folder.stat().st_mode & 0o077 == 0
    assert awkward.data_folder.parent.stat().st_mode & 0o077 == 0


def test_it_starts_though_another_program_now_has_the_killed_servers_id(awkward):
    with using(awkward):
        on_file = (awkward.folder / "postmaster.pid").read_text().splitlines()
    (awkward.folder / "postmaster.pid").write_text("\n".join([str(os.getpid()), *on_file[1:]]))
    with using(awkward):
        assert awkward.pid not in (None, os.getpid())


@pytest.mark.parametrize("proc", ["/proc", "/nonexistent"])
def test_only_the_server_is_taken_for_it_with_or_without_proc(cluster, tmp_path, monkeypatch, proc):
    monkeypatch.setattr("config.database.cluster.PROC", Path(proc))
    assert cluster.pid == int((cluster.folder / "postmaster.pid").read_text().split()[0])

    stale = Cluster(tmp_path)
    stale.folder.mkdir()
    (stale.folder / "postmaster.pid").write_text(f"{cluster.pid}\n")
    assert stale.pid is None
    # Even a program with the cluster's folder on its command line.
    with subprocess.Popen(
        ["cat", "-", stale.folder / "postmaster.pid"], stdin=subprocess.PIPE
    ) as cat:
        (stale.folder / "postmaster.pid").write_text(f"{cat.pid}\n")
        assert stale.pid is None
        stale.stop()
    assert cat.returncode == 0


def test_a_cluster_of_a_version_that_is_not_installed_names_that_version():
    with pytest.raises(OperatorError, match="needs PostgreSQL 99"):
        programs.server_folder(99)


def test_with_no_postgresql_it_says_how_to_get_it(tmp_path):
    with pytest.raises(OperatorError, match=r"was not found.*[Ii]nstall.*DATABASE_URL"):
        programs.server_folder(None, only_in=str(tmp_path))
