"""The peer's server, on a PostgreSQL of its own that is set up exactly as Trey's is."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from benchmarks.processes import Processes, family_of
from config.database.cluster import Cluster

HERE = Path(__file__).parent
INSTALL = "npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error"


@dataclass(frozen=True)
class Peer:
    port: int
    pid: int
    cluster: Cluster

    def processes(self) -> Processes:
        return {"node": [self.pid], "PostgreSQL": family_of(self.cluster.pid)}


@contextmanager
def serving_the_peer() -> Iterator[Peer]:
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("The peer needs Node.js 20 or later, and npm. Install them, or name other parts.")
    if not (HERE / "node_modules" / "boardgame.io").exists():
        subprocess.run(INSTALL.split(), cwd=HERE, stdout=sys.stderr, check=True)
        # Or the install would be written to disk during the first turn.
        os.sync()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="trey-peer-")))
        folder.chmod(0o711)
        cluster = Cluster(folder, settings.POSTGRES_BIN)
        stack.callback(cluster.stop)
        cluster.start()
        node = subprocess.Popen(
            ["node", HERE / "server.js", cluster.socket_folder],
            env={"PATH": os.environ["PATH"], "NODE_ENV": "production"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        stack.enter_context(node)
        assert node.stdout
        yield Peer(int(node.stdout.readline()), node.pid, cluster)
