"""The processes of a service by their jobs, and the CPU and memory that they use. Linux only."""

import ctypes
import os
import re
import time
from contextlib import suppress
from pathlib import Path

from tests.support.server import Server

Processes = dict[str, list[int]]
_libc = ctypes.CDLL(None)


def children_of(pid: int) -> list[int]:
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def family_of(pid: int | None) -> list[int]:
    assert pid, "It is not running."
    return [pid, *children_of(pid)]


def processes_of(server: Server) -> Processes:
    master = server.process.pid
    found: Processes = {"web": [], "jobs": [], "clocks": [], "master": [master]}
    for child in children_of(master):
        niced = os.getpriority(os.PRIO_PROCESS, child) > os.getpriority(os.PRIO_PROCESS, master)
        found["jobs" if niced else "web" if _listens(child, server.port) else "clocks"].append(
            child
        )
    return found | {"PostgreSQL": family_of(server.cluster.pid)}


def workers(server: Server) -> list[int]:
    return processes_of(server)["web"]


def _listens(pid: int, port: int) -> bool:
    table = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    listeners = {
        f"socket:[{r[9]}]" for r in table if r[1].endswith(f":{port:04X}") and r[3] == "0A"
    }
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            if descriptor.readlink().name in listeners:
                return True
    return False


class CpuMeter:
    """Seconds of CPU since it was made. A process that ends meanwhile is not counted."""

    def __init__(self, processes: Processes) -> None:
        self.before = {pid: _cpu(pid) for pids in processes.values() for pid in pids}

    def read(self, processes: Processes) -> dict[str, float]:
        return {
            job: sum(max(0, _cpu(pid) - self.before.get(pid, 0)) for pid in pids)
            for job, pids in processes.items()
        }


def _cpu(pid: int) -> float:
    """From the process's own clock, since /proc counts only in hundredths of a second."""
    clock = ctypes.c_int()
    with suppress(OSError):
        if _libc.clock_getcpuclockid(pid, ctypes.byref(clock)) == 0:
            return time.clock_gettime(clock.value)
    return 0


def memory(pid: int, kind: str = "VmRSS") -> float:
    """In MB. `VmRSS` is resident now, shared pages included, and `VmHWM` is its peak. `Pss` divides
    each shared page among its users, so that it can be added up."""
    with suppress(FileNotFoundError, ProcessLookupError):
        text = Path(f"/proc/{pid}/{'smaps_rollup' if kind == 'Pss' else 'status'}").read_text()
        return int(re.findall(rf"^{kind}:\s+(\d+) kB", text, re.MULTILINE)[0]) * 1024 / 1e6
    return 0
