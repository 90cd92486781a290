"""What releases.py runs on a release's own code, in a scratch folder that holds it as source/."""

import json
import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.contrib.auth.models import User
from django.db.models import F

from config.database import access
from games.models import Match, MatchReview, Pulse
from players.models import StoredAnswer
from tests.promises import surface
from tests.promises.between_nights import play_a_season
from tests.promises.breaks import current_schema
from tests.promises.exchanges import TIGHT_LIMITS, exchanges
from tests.promises.league_night import run_a_night
from tests.promises.releases import SETTINGS
from tests.promises.scenario import PUBLIC_LEAGUE, play_some_of_everything
from tests.support.api import Client, ok
from tests.support.server import Server, wait_until

WARNING = "These tokens and keys open only the test database beside this file, and no real server."
A_YEAR = timedelta(days=365)


def main():
    here = Path.cwd()
    write("frozen/schema.json", current_schema())
    write("frozen/error_codes.json", surface.error_codes())
    write("frozen/commands.json", surface.commands())
    write("frozen/settings.json", surface.settings())
    command = (sys.executable, str(here / "source" / "manage.py"))
    settings = {"TREY_DATA_DIR": os.environ["TREY_DATA_DIR"], "TREY_JOBS": "on"}
    server = Server(here, command, **settings, **SETTINGS)
    try:
        with access.database():
            store(server.start())
            server.settings |= TIGHT_LIMITS
            write("frozen/exchanges.json", exchanges(server.start(), PUBLIC_LEAGUE))
            server.stop()
    finally:
        server.close()


def store(server):
    held, paths = play_some_of_everything(server)
    ada = Client(*next(iter(held["tokens"].items())), server=server)
    for add_more in run_a_night, play_a_season:
        more_held, more_paths = add_more(server, ada)
        held, paths = held | more_held, paths + more_paths
    wait_until(lambda: not MatchReview.objects.filter(due=True).exists())
    write("stored/answers.json", {path: ok(ada.get(path)) for path in paths})
    write("stored/credentials.json", {"note": WARNING, **held})
    server.stop()
    User.objects.filter(is_superuser=True).delete()
    make_timeless()
    backup = server.trey("backup", Path("stored/trey.backup").absolute())
    assert backup.returncode == 0, backup.stderr


def make_timeless():
    """So that the database tests the same things on the day it is made as ten years on.

    Its server stopped a year ago, which is past every clock and idle limit unless the time is given
    back. Its idempotency keys, which would be purged after a day, are dated far ahead.
    """
    Pulse.objects.update(at=F("at") - A_YEAR)
    Match.objects.filter(finished_at=None).update(
        moved_at=F("moved_at") - A_YEAR, deadline=F("deadline") - A_YEAR
    )
    StoredAnswer.objects.update(created_at=datetime(2999, 1, 1, tzinfo=UTC))


def write(name, entries):
    """One entry a line."""
    lines = (f"{json.dumps(key)}:{json.dumps(value)}" for key, value in entries.items())
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("{\n" + ",\n".join(lines) + "\n}\n")
