"""Finding PostgreSQL's programs, which many systems keep off the PATH."""

import re
import shutil
import subprocess
from pathlib import Path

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
