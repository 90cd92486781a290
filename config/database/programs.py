"""Finding PostgreSQL's programs, which many systems keep off the PATH, and running the server's."""

import os
import pwd
import re
import shutil
import stat
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

from config.errors import OperatorError

OLDEST_VERSION = 14

USUAL_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/libexec/postgresql*",
    "usr/local/pgsql/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)
INSTALL_COMMANDS = {
    "apt-get": "sudo apt-get install postgresql",
    "dnf": "sudo dnf install postgresql-server",
    "pacman": "sudo pacman -S postgresql",
    "apk": "sudo apk add postgresql",
    "brew": "brew install postgresql",
}


def installed(program: str, only_in: str = "") -> dict[int, Path]:
    """Each copy of the program that is found, by its major version."""
    if only_in:
        candidates = [Path(only_in).absolute() / program]
    else:
        candidates = [path for at in USUAL_FOLDERS for path in Path("/").glob(f"{at}/{program}")]
        if on_path := shutil.which(program):
            candidates.insert(0, Path(on_path).resolve())
    return {version: path for path in candidates if (version := _version_of(path))}


def server_folder(version: int | None, only_in: str = "") -> Path:
    """The folder of `initdb` and `pg_ctl` for a cluster's version, or the newest for a new one."""
    found = installed("pg_ctl", only_in)
    if version is not None and version not in found:
        raise OperatorError(
            f"The embedded database needs PostgreSQL {version}, which was not found. "
            "Install that version, or set TREY_POSTGRES_BIN to the folder of its programs."
        )
    if max(found, default=0) < OLDEST_VERSION:
        raise OperatorError(
            f"PostgreSQL {OLDEST_VERSION} or later was not found{_place(only_in)}. "
            f"{_how_to_install()}, or set DATABASE_URL."
        )
    return found[version or max(found)].parent


def clients(server_version: int, only_in: str = "") -> list[Path]:
    """The folders of the client programs that are no older than the server, oldest first."""
    found = installed("pg_restore", only_in)
    if fit := [found[version].parent for version in sorted(found) if version >= server_version]:
        return fit
    raise OperatorError(
        f"pg_restore {server_version} or later was not found{_place(only_in)}. "
        "Install it, or set TREY_POSTGRES_BIN to its folder."
    )


def _version_of(program: Path) -> int | None:
    try:
        answer = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    except OSError:
        return None
    number = re.search(r"\(PostgreSQL\) (\d+)", answer)
    return int(number[1]) if number else None


def _place(only_in: str) -> str:
    return f" in {only_in} (TREY_POSTGRES_BIN)" if only_in else ""


def _how_to_install() -> str:
    for tool, command in INSTALL_COMMANDS.items():
        if shutil.which(tool):
            return f"Run `{command}`"
    return "Install it"


@dataclass(frozen=True)
class Owner:
    """The user who runs a cluster. PostgreSQL refuses to run as root, so root lends it another."""

    uid: int
    gid: int

    @classmethod
    def of(cls, cluster_folder: Path) -> Self:
        if os.geteuid() != 0:
            return cls(os.geteuid(), os.getegid())
        if cluster_folder.exists() and (found := cluster_folder.stat()).st_uid != 0:
            return cls(found.st_uid, found.st_gid)
        for name in ("postgres", "nobody"):
            with suppress(KeyError):
                user = pwd.getpwnam(name)
                return cls(user.pw_uid, user.pw_gid)
        raise OperatorError("PostgreSQL will not run as root. Run Trey as an ordinary user.")

    def make_private_folder(self, folder: Path) -> None:
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700)
            os.chown(folder, self.uid, self.gid, follow_symlinks=False)
        found = folder.lstat()
        if not stat.S_ISDIR(found.st_mode) or found.st_uid != self.uid or found.st_mode & 0o077:
            raise OperatorError(f"{folder} is not private to the database's user. Remove it.")

    def run(
        self, *command: str | Path, on: Path, log: IO[bytes] | int = subprocess.PIPE
    ) -> subprocess.CompletedProcess[str]:
        """Run one of PostgreSQL's programs on a cluster's folder."""
        inherited = {name: value for name, value in os.environ.items() if name[:2] != "PG"}
        with self._way_into(on) as (path, descriptors):
            variables = {**inherited, "PGDATA": path}
            return self._run(*command, env=variables, pass_fds=descriptors, stdout=log, stderr=log)

    @contextmanager
    def _way_into(self, folder: Path) -> Iterator[tuple[str, tuple[int, ...]]]:
        """A path to the folder that this user can follow, with the descriptors that it needs.

        Under a parent that only root may enter, the user is handed the folder already open,
        so that no parent's permissions have to be widened.
        """
        if self.uid == os.geteuid() or self._run("test", "-x", folder).returncode == 0:
            yield str(folder), ()
            return
        if not Path("/proc/self/fd").is_dir():
            raise OperatorError(
                f"PostgreSQL will not run as root, and no other user can reach {folder}. "
                "Set TREY_DATA_DIR to another place, or run Trey as an ordinary user."
            )
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            yield f"/proc/self/fd/{descriptor}", (descriptor,)
        finally:
            os.close(descriptor)

    def _run(self, *command: str | Path, **options: Any) -> subprocess.CompletedProcess[str]:
        if self.uid != os.geteuid():
            options |= {"user": self.uid, "group": self.gid, "extra_groups": []}
        return subprocess.run(
            command,
            cwd="/",
            stdin=subprocess.DEVNULL,
            text=True,
            errors="replace",
            **options,
        )
