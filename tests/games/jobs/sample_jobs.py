"""Jobs for a real job process. They leave word in files."""

import os
from pathlib import Path

from games.jobs.queue import job


@job("spin", queue="imports")
def spin(path):
    Path(path).touch()
    while Path(path).exists():
        pass


@job("fail", queue="long_reviews")
def fail():
    raise RuntimeError("This job fails.")


@job("touch", queue="long_reviews")
def touch(path):
    Path(path).write_text(f"{os.getpid()} {os.nice(0)}")
