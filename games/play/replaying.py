"""A stored match played again from its log, without holding up other requests."""

from collections.abc import Iterator

from games.rules.replay import Played, steps
from games.snapshots.log import as_events, log_of, read_logged
from games.snapshots.snapshot import Snapshot
from games.strategy.pausing import with_pauses
from players.core.db.retries import give_back_the_connection

EVENTS_AT_A_TIME = 1000


def every_step(snapshot: Snapshot) -> Iterator[Played]:
    """Those that were taken back too. It can take a second, so call it before locking the match."""
    match, referee = snapshot.match, snapshot.referee
    log = []
    for after in with_pauses(range(0, match.version, EVENTS_AT_A_TIME)):
        stretch = log_of(match.id, after, min(after + EVENTS_AT_A_TIME, match.version))
        log += as_events(referee.game, read_logged(stretch))
    give_back_the_connection()
    return with_pauses(steps(referee, log))
