"""Moving for those who do not, so that a table never hangs on someone who walked away."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Match
from games.models.match import OPEN
from games.play.bots import leaves_only_bots, prepare_bots
from games.play.change import Change, advance
from games.play.ending import stop
from games.play.outages import make_up_for_any_outage
from games.play.store.row_lock import commit
from games.rules.events import Idled, Left
from games.rules.moves import Leave
from games.rules.referee import Step
from games.snapshots.reading import read_match
from games.snapshots.snapshot import Snapshot

logger = logging.getLogger("trey")
AT_A_TIME = 20


def run_clocks() -> bool:
    now = _a_time_when_the_service_was_up()
    return _sweep(Match.objects.filter(deadline__lte=now).order_by("deadline"), _time_out)


def end_idle_waits() -> bool:
    last_move = _a_time_when_the_service_was_up() - timedelta(seconds=settings.IDLE_SECONDS)
    return _sweep(
        Match.objects.filter(status__in=OPEN, deadline=None, moved_at__lt=last_move), _idle
    )


def _a_time_when_the_service_was_up() -> datetime:
    """The time is read first, because an outage may begin and end during the check."""
    now = timezone.now()
    make_up_for_any_outage()
    return now


def _sweep(due: QuerySet[Match], act: Callable[[Snapshot], Change]) -> bool:
    """Whether a full batch was done. A match is checked again under its lock, so a move that
    arrives meanwhile either cancels what was due or comes after it."""
    done = 0
    with transaction.atomic():
        # Rows that stay locked would otherwise fill every batch.
        free = due.select_for_update(skip_locked=True, no_key=True)
        batch = list(free.values_list("id", flat=True)[:AT_A_TIME])
    for match_id in batch:
        try:
            done += _act_on(due, match_id, act)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("The clock could not move match %s.", match_id)
    return done == AT_A_TIME


def _act_on(due: QuerySet[Match], match_id: UUID, act: Callable[[Snapshot], Change]) -> bool:
    prepare_bots(read_match(match_id))
    with transaction.atomic():
        still_due = due.filter(id=match_id).select_for_update(skip_locked=True, no_key=True)
        if not still_due.values_list("id"):
            return False
        commit(act(read_match(match_id)))
    return True


def _time_out(snapshot: Snapshot) -> Change:
    assert snapshot.position is not None
    position, events = snapshot.referee.time_out(snapshot.position)
    deserted = any(isinstance(e, Left) and leaves_only_bots(snapshot, e.seat) for e in events)
    if deserted and position.state.phase != "over":
        position, ending = snapshot.referee.stop(position, "idle")
        events += ending
    return advance(snapshot, Step(position, events))


def _idle(snapshot: Snapshot) -> Change:
    """A ranked match goes on without the awaited seat, so that nobody escapes a loss."""
    if snapshot.position is None or not snapshot.match.ranked:
        return stop(snapshot, "idle", Idled())
    position, events = snapshot.referee.play(snapshot.position, snapshot.awaiting[0].seat, Leave())
    return advance(snapshot, Step(position, [Idled(), *events]))
