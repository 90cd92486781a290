"""The work that no request waits for."""

from config.settings import environment
from config.settings.limits import IDLE_SECONDS

#: Whether `trey serve` starts a job process. If it does not, `trey worker` must run somewhere.
RUN_JOBS = environment.flag("TREY_JOBS", True)

#: Each queue, and how many of its jobs a process runs at once.
JOB_QUEUES = {"imports": 2, "long_reviews": 1, "upkeep": 1}
JOB_MODULES = [
    "games.imports.uploads",
    "games.jobs.queue",
    "games.stats.reviews.storage",
]
PROCRASTINATE_AUTODISCOVER_MODULE_NAME = ""
PROCRASTINATE_IMPORT_PATHS = JOB_MODULES

#: The sweeps of the job process, and the seconds between their runs.
SWEEPS = {
    "games.imports.uploads.purge_old_uploads": 60,
    "games.stats.reviews.storage.store_due_reviews": 1,
    "games.webhooks.deliveries.purge_old_deliveries": 60,
    "games.webhooks.deliveries.turn_off_what_cannot_go_on": 5,
    "games.webhooks.senders.start_senders": 0.25,
    "games.webhooks.wanted.queue_new_items": 1,
    "players.idempotency.purge_expired_answers": 60,
}
#: Those of the clock process, which does nothing else.
CLOCK_SWEEPS = {
    "games.matches.clocks.run_clocks_promptly": 0.25,
    "games.matches.clocks.end_idle_waits": min(60, IDLE_SECONDS / 4),
    "games.matches.outages.pull_back_distant_deadlines": 5,
    "games.matches.sealed_secrets.keep_matches_sealed": 2,
}
