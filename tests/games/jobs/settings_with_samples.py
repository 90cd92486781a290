from config.settings import *  # noqa: F403
from config.settings import JOB_MODULES

JOB_MODULES.append("tests.games.jobs.sample_jobs")
