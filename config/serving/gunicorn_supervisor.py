"""gunicorn's arbiter, which here also keeps the clocks, the jobs and the database running."""

import signal
import time
from typing import Any

from django.conf import settings
from gunicorn.arbiter import Arbiter

from config.database import access
from config.database.reviving import Reviver
from config.serving.children import Child
from config.serving.clock_process import run_clocks_for
from config.serving.job_process import GRACE_SECONDS, become_the_job_process_of


class Supervisor(Arbiter):  # type: ignore[misc]
    def __init__(self, server: Any) -> None:
        super().__init__(server)
        cluster = access.embedded_cluster()
        self.reviver = cluster and Reviver(cluster)
        self.children = [Child("clock", run_clocks_for)]
        if settings.RUN_JOBS:
            self.children.append(Child("job", become_the_job_process_of))
        if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
            # nohup's choice, which gunicorn would override.
            self.SIGNALS = [each for each in Arbiter.SIGNALS if each != signal.SIGHUP]

    def manage_workers(self) -> None:
        """gunicorn calls this at least once a second."""
        super().manage_workers()
        if self.reviver:
            self.reviver.check()
        for child in self.children:
            child.keep_running(after_fork=self._drop_what_is_the_servers)

    def stop(self, graceful: bool = True) -> None:
        deadline = time.monotonic() + (GRACE_SECONDS + 1 if graceful else 0)
        # The clocks stop first, since nobody can move any more.
        for child in self.children:
            child.send(signal.SIGTERM)
        super().stop(graceful)
        for child in self.children:
            child.end_by(deadline)

    def handle_int(self) -> None:
        """Let Ctrl-C finish the requests in hand, as SIGTERM does. A second one cuts them off."""
        self.handle_term()

    def handle_hup(self) -> None:
        """The terminal was closed. gunicorn would reload, and run on unseen."""
        self.handle_term()

    def _drop_what_is_the_servers(self) -> None:
        for listener in self.LISTENERS:
            listener.close()
        for number in (*self.SIGNALS, signal.SIGCHLD):
            signal.signal(number, signal.SIG_DFL)
