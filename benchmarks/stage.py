"""A server to measure: `trey serve` as `make run` starts it, with rate limits off."""

import asyncio
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg
from psycopg.conninfo import make_conninfo

from benchmarks.load import TABLES, Run, Table, play
from tests.support.server import ROOT, Server

REVIEWS_DUE = "SELECT count(*) FROM games_matchreview WHERE due"


@contextmanager
def serving(**settings: Any) -> Iterator[Server]:
    """On an embedded database of its own, with fsync and synchronous commit on."""
    defaults = {
        "TREY_WORKERS": None,
        "TREY_JOBS": None,
        "TREY_DATABASE_TIMEOUT": None,
        "PYTHONPATH": ROOT,
    }
    with tempfile.TemporaryDirectory(prefix="trey-bench-") as folder:
        Path(folder).chmod(0o711)
        server = Server(Path(folder), **defaults | settings)
        try:
            server.start()
            with database(server) as connection:
                for setting in ("fsync", "synchronous_commit"):
                    assert connection.execute(f"SHOW {setting}").fetchone() == ("on",)
            yield server
        finally:
            server.close()


def address(server: Server) -> str:
    return make_conninfo(**server.cluster.address)


def database(server: Server) -> psycopg.Connection[Any]:
    return psycopg.connect(address(server), autocommit=True)


def shell(server: Server, code: str) -> str:
    return command(server, "shell", "--no-imports", "-c", code)


def command(server: Server, *arguments: object) -> str:
    """Run one on the server's database, and return what it prints."""
    done = server.trey(*arguments)
    assert done.returncode == 0, done.stderr
    return str(done.stdout.strip())


async def reviews_are_done(server: Server) -> None:
    deadline = time.monotonic() + 300
    with database(server) as connection:
        while connection.execute(REVIEWS_DUE).fetchone() != (0,):
            assert time.monotonic() < deadline, "Reviews are not being stored."
            await asyncio.sleep(0.1)


async def warm_up(server: Server, tables: list[Table]) -> None:
    """Until matches have ended and been reviewed, so that every process has done its work once."""
    run = Run()
    while run.matches < TABLES // 2:
        await play(tables, 1, run)
    await reviews_are_done(server)
