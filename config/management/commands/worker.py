import os
from typing import Any

from django.core.management.base import BaseCommand

from config.database import access
from config.serving.children import NICENESS, run_jobs


class Command(BaseCommand):
    help = "Run background jobs until stopped, beside those that `trey serve` runs."
    # It must let go of the database before it ends, which it does abruptly.
    needs_database = False
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        with access.database():
            access.migrate()
            os.nice(NICENESS)
            self.stdout.write("Trey is running background jobs. Press Ctrl-C to stop.")
            self.stdout.flush()
            run_jobs()
        # Python would wait for the thread of an unfinished job.
        os._exit(0)
