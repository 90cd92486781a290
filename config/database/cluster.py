"""A private PostgreSQL cluster in the data folder, which listens on a Unix socket only.

Processes share the cluster: the first starts it and the last stops it. Their locks are the
kernel's, so a process that is killed leaves none behind.
"""

import fcntl
import hashlib
import logging
import os
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import psycopg
from psycopg import pq
from psycopg.conninfo import make_conninfo

from config.database import programs
from config.database.programs import Owner
from config.datafolder import make_folder
from config.errors import OperatorError, first_line

SOCKET = ".s.PGSQL.5432"
# The limit is 107 bytes on Linux and 103 on macOS.
LONGEST_SOCKET_PATH = 103
PATIENCE_SECONDS = 10
RETRY_SECONDS = 15
LONGEST_LOG = 10 * 1024 * 1024
PROC = Path("/proc")
CONFIGURATION = """
listen_addresses = ''
port = 5432
unix_socket_directories = '.'
unix_socket_permissions = 0700
timezone = 'UTC'
log_checkpoints = off
# A failed statement, or the row that it failed on, may hold a match's secret.
log_min_error_statement = panic
log_error_verbosity = terse
"""

logger = logging.getLogger("trey")


@dataclass(frozen=True)
class Cluster:
    data_folder: Path
    programs_folder: str = ""
    durable: bool = True

    @property
    def folder(self) -> Path:
        return self.data_folder / "postgres"

    @property
    def log(self) -> Path:
        return self.data_folder / "postgres.log"

    @property
    def name(self) -> str:
        return "trey-" + hashlib.sha256(bytes(self.folder)).hexdigest()[:16]

    @property
    def socket_folder(self) -> Path:
        # libpq reads a comma as the end of a host.
        path = bytes(self.folder / SOCKET)
        fits = len(path) <= LONGEST_SOCKET_PATH and b"," not in path
        return self.folder if fits else Path("/tmp", self.name)

    @property
    def address(self) -> dict[str, Any]:
        return {"host": str(self.socket_folder), "port": 5432, "user": "trey", "dbname": "trey"}

    @property
    def pid(self) -> int | None:
        """The server's process. The id on file may be a killed one's, or by now another's."""
        try:
            pid = int((self.folder / "postmaster.pid").read_text().partition("\n")[0])
        except (OSError, ValueError):
            return None
        program, command = _program_and_command(pid)
        is_ours = self.name.encode() in command or bytes(self.folder) in command
        return pid if is_ours and program in ("postgres", "postmaster") else None

    def start(self) -> None:
        """Create the cluster if need be, and see it running. The caller keeps others out."""
        if not self.folder.exists():
            self._create()
        # The children of a killed server take a moment to notice, and hold its memory till then.
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (ping := pq.PGconn.ping(self._maintenance_address.encode())) != pq.Ping.OK:
            if ping == pq.Ping.REJECT:
                deadline = time.monotonic() + PATIENCE_SECONDS
            elif self.pid is None and self._launch():
                continue
            if time.monotonic() > deadline:
                raise OperatorError(f"The embedded PostgreSQL did not start: {self._complaint()}")
            time.sleep(0.1)
        with psycopg.connect(self._maintenance_address, autocommit=True) as server:
            if not server.execute("SELECT 1 FROM pg_database WHERE datname = 'trey'").fetchone():
                server.execute("CREATE DATABASE trey")

    def stop(self) -> None:
        if pid := self.pid:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGINT)
        while self.pid:
            time.sleep(0.02)
        if self.socket_folder != self.folder:
            with suppress(OSError):
                self.socket_folder.rmdir()

    @property
    def _maintenance_address(self) -> str:
        own = make_conninfo(**self.address)
        return make_conninfo(own, dbname="postgres", connect_timeout=PATIENCE_SECONDS)

    def _create(self) -> None:
        """Build it under another name, so that an interrupted start leaves no half of one."""
        initdb = programs.server_folder(None, self.programs_folder) / "initdb"
        owner, draft = Owner.of(self.folder), self.folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        owner.make_private_folder(draft)
        options = ["--username=trey", "--auth=trust", "--encoding=UTF8", "--data-checksums"]
        options += [] if self.durable else ["--no-sync"]
        # Searching without regard to case needs a Unicode locale, and systems name theirs apart.
        for locale in ("C.UTF-8", "en_US.UTF-8", "C"):
            result = owner.run(initdb, *options, f"--locale={locale}", on=draft)
            if result.returncode == 0:
                break
        else:
            raise OperatorError(f"Cannot create the embedded database: {first_line(result.stderr)}")
        with (draft / "postgresql.conf").open("a") as file:
            file.write(CONFIGURATION)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(self.folder)

    def _launch(self) -> bool:
        version = int((self.folder / "PG_VERSION").read_text())
        pg_ctl = programs.server_folder(version, self.programs_folder) / "pg_ctl"
        owner = Owner.of(self.folder)
        options = f"-c cluster_name={self.name}" + ("" if self.durable else " -c fsync=off")
        if self.socket_folder != self.folder:
            owner.make_private_folder(self.socket_folder)
            options += f" -k {self.socket_folder}"
        # PostgreSQL would believe these if a zombie, or another program, has the id in them.
        (self.folder / "postmaster.pid").unlink(missing_ok=True)
        (self.socket_folder / f"{SOCKET}.lock").unlink(missing_ok=True)
        with self.log.open("ab") as log:
            os.fchmod(log.fileno(), 0o600)
            # Recovery after a crash takes as long as it takes.
            command = ("start", "--silent", "--timeout=86400", "-o", options)
            return owner.run(pg_ctl, *command, on=self.folder, log=log).returncode == 0

    def _complaint(self) -> str:
        log = self.log.read_text(errors="replace") if self.log.exists() else ""
        reasons = re.findall(r"(?:FATAL|PANIC): +(.*)", log) or ["it gave no reason"]
        return f"{reasons[-1]}. Its log is {self.log}."


def _program_and_command(pid: int) -> tuple[str, bytes]:
    """Both are empty if no process has that id."""
    if not (PROC / "self").exists():
        return Path(_ps(pid, "comm").decode(errors="replace")).name, _ps(pid, "command")
    try:
        program = (PROC / f"{pid}/comm").read_text(errors="replace").strip()
        return program, (PROC / f"{pid}/cmdline").read_bytes()
    except OSError:
        return "", b""


def _ps(pid: int, column: str) -> bytes:
    command = ["/bin/ps", "-ww", "-p", str(pid), "-o", f"{column}="]
    return subprocess.run(command, capture_output=True).stdout.strip()


@contextmanager
def using(cluster: Cluster) -> Iterator[None]:
    make_folder(cluster.data_folder)
    process = os.getpid()
    with _lock_file(cluster.data_folder / "users.lock") as users:
        try:
            with in_control_of(cluster):
                fcntl.flock(users, fcntl.LOCK_SH)
                cluster.start()
            yield
        finally:
            # A forked worker leaves through here too, and the lock is not its own to give up.
            if os.getpid() == process:
                with in_control_of(cluster):
                    if _is_last_of(users):
                        cluster.stop()
                    fcntl.flock(users, fcntl.LOCK_UN)


@contextmanager
def in_control_of(cluster: Cluster) -> Iterator[None]:
    """Be the only process that may start or stop the cluster."""
    with _lock_file(cluster.data_folder / "control.lock") as control:
        fcntl.flock(control, fcntl.LOCK_EX)
        yield


def _is_last_of(users: IO[bytes]) -> bool:
    try:
        fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _lock_file(path: Path) -> IO[bytes]:
    # Read-only and private: enough to lock, and no other user can hold it against us.
    return os.fdopen(os.open(path, os.O_RDONLY | os.O_CREAT, 0o600), "rb")


@dataclass
class Caretaker:
    """Looks after the cluster under a running server, which calls `check` every second."""

    cluster: Cluster
    next_try: float = 0

    def check(self) -> None:
        self._shorten_the_log()
        self._start_if_ended()

    def _shorten_the_log(self) -> None:
        """PostgreSQL holds the file open and appends, so it is emptied and not renamed."""
        log = self.cluster.log
        with suppress(OSError):
            if log.stat().st_size > LONGEST_LOG:
                shutil.copy(log, log.with_suffix(".log.1"))
                os.truncate(log, 0)

    def _start_if_ended(self) -> None:
        # Where the folder has gone, starting would put an empty database in its place.
        if self.cluster.pid or time.monotonic() < self.next_try or not self.cluster.folder.exists():
            return
        logger.warning("The embedded PostgreSQL has ended. Starting it again.")
        try:
            with in_control_of(self.cluster):
                self.cluster.start()
        except (OperatorError, OSError, psycopg.Error) as error:
            logger.error("%s The next try is in %d seconds.", error, RETRY_SECONDS)
            self.next_try = time.monotonic() + RETRY_SECONDS
