"""Running PostgreSQL's client programs against one database."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from psycopg.conninfo import make_conninfo

from config.database import access, programs
from config.errors import first_line


class Clients:
    """`pg_dump`, `pg_restore` and `psql`, in versions that suit the server."""

    def __init__(self, address: access.Address) -> None:
        self.address = address
        with access.connect(address) as server:
            version = server.info.server_version // 10_000
        self.folders = programs.clients(version, settings.POSTGRES_BIN)
        # The password stays off the command line, which every user of the machine can read.
        public = {name: value for name, value in address.items() if name != "password"}
        password = address.get("password")
        self.environment = dict(os.environ) | ({"PGPASSWORD": password} if password else {})
        self.database = ("--no-password", "--dbname", make_conninfo(**public))

    @contextmanager
    def start(
        self, program: str, *arguments: str | Path, **streams: Any
    ) -> Iterator[subprocess.Popen[bytes]]:
        """The program is killed if it outlasts the block."""
        # The oldest pg_dump writes what most can read, and the newest pg_restore reads the most.
        folder = self.folders[0 if program == "pg_dump" else -1]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
        command = [folder / program, *arguments]
        with subprocess.Popen(command, env=self.environment, **streams) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, program: str, *arguments: str | Path) -> subprocess.CompletedProcess[bytes]:
        with self.start(program, *arguments) as process:
            output, errors = process.communicate()
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


def complaint(errors: bytes) -> str:
    """The line that says why a program failed. Warnings may come before it."""
    text = errors.decode(errors="replace")
    return first_line(next((line for line in text.splitlines() if "error:" in line.lower()), text))
