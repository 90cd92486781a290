"""Release 1.1, installed from git, and the leagues that it has made. Both are kept between runs."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.club import SLUG, Shape, copy_the_day, play_a_day
from benchmarks.stage import command, database
from tests.support.api import Client
from tests.support.server import ROOT, TREY, Server

COMMIT = "90deae3"
#: In the virtual environment, so that it goes when that does.
KEPT = Path(sys.prefix, "benchmarks")


def former_trey() -> tuple[str]:
    """Its `trey` command, in an environment with its own versions of the libraries."""
    programs = KEPT / COMMIT / "bin"
    if not (programs / "trey").exists():
        with tempfile.TemporaryDirectory() as source:
            archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
            subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
            subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
            install = [programs / "pip", "install", "--quiet", "-c", "constraints.txt", "."]
            subprocess.run(install, cwd=source, check=True)
    return (str(programs / "trey"),)


@contextmanager
def club_server(shape: Shape, trey: tuple[str, ...] = TREY) -> Iterator[Server]:
    """Not yet started, on its own copy of a league that release 1.1 made."""
    kept = KEPT / "-".join(map(str, (SLUG, *shape)))
    if not kept.exists():
        with scratch_server(former_trey()) as maker:
            command(maker.start(), "add_league", SLUG, "--public")
            play_a_day(manager_of(maker), shape)
            with database(maker) as connection:
                copy_the_day(connection, shape)
            maker.stop()
            _copy(maker.folder / "data", kept)
    with scratch_server(trey) as server:
        _copy(kept, server.folder / "data")
        yield server


def manager_of(server: Server) -> Client:
    return Client(command(server, "league_token", SLUG, "Manager").split()[-1], server=server)


@contextmanager
def scratch_server(trey: tuple[str, ...]) -> Iterator[Server]:
    with tempfile.TemporaryDirectory(prefix="trey-bench-") as folder:
        Path(folder).chmod(0o711)
        server = Server(Path(folder), trey, TREY_DATABASE_TIMEOUT=None, PYTHONPATH=None)
        try:
            yield server
        finally:
            server.close()


def _copy(source: Path, copy: Path) -> None:
    """With its owners, which `shutil` would not keep. It appears whole or not at all."""
    partial = copy.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    subprocess.run(["cp", "-a", source, partial], check=True)
    partial.rename(copy)
