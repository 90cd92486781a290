"""How long a match has been waiting for a seat. It is read from the log, so no move pays for it."""

from datetime import datetime

from games.models import Match
from games.play.change import begins_a_wait
from games.play.replaying import every_step
from games.rules.game import Awaited
from games.snapshots.log import log_of
from games.snapshots.snapshot import Snapshot


def awaited_since(snapshot: Snapshot, seat: int) -> datetime:
    """As with the clock, calls, arrivals and others' reactions do not start the wait again."""
    match = snapshot.match
    log = log_of(match.id, up_to=match.version)
    throw = log.filter(type__in=["started", "rolled"]).values_list("number", flat=True).last() or 0
    # After a throw and what it caused, only these can have left the wait as it was.
    interrupted = log.filter(number__gt=throw, type__in=["called", "reacted", "arrived", "left"])
    if not interrupted.exists():
        return Match.objects.values_list("moved_at", flat=True).get(id=match.id)
    return log.values_list("at", flat=True).get(number=_event_that_began_the_wait(snapshot, seat))


def _event_that_began_the_wait(snapshot: Snapshot, seat: int) -> int:
    began = 1
    before: list[Awaited] = []
    for step in every_step(snapshot):
        awaited = [each for each in snapshot.referee.awaiting(step.position) if each.seat == seat]
        if begins_a_wait(before, awaited, step.events):
            began = step.first
        before = awaited
    return began
