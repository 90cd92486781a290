"""Asking what a process is, before a signal is sent to an id that was found in a file."""

import subprocess
from pathlib import Path

PROC = Path("/proc")


def program_and_command(pid: int) -> tuple[str, bytes]:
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
