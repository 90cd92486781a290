"""Moving for those who do not, so that a table never hangs on someone who walked away."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.jobs.sweeps import is_the_databases_fault
from games.matches.bots import bots_are_ready, leaves_only_bots
from games.matches.change import Change, advance
from games.matches.dice_keys import known_key_ids
from games.matches.early_ends import stop
from games.matches.event_log import log_of
from games.matches.outages import make_up_for_any_outage, note_a_refused_write
from games.matches.snapshots import MatchRow, Snapshot, read_match
from games.matches.store.league_changes import LOCK_LEAGUE
from games.matches.store.row_lock import commit
from games.models import Match
from games.models.match import OPEN
from games.rules.events import Idled, Left
from games.rules.moves import Leave
from games.rules.referee import Step
from players.core.db import prepared
from players.core.db.refused_writes import is_a_refused_write

#: A sweep checks for an outage again after this many matches.
AT_A_TIME = 20
#: How long a match whose clock has raised is left alone.
DAMAGED_SECONDS = 60
#: The longest that the clock process waits for a bot's tables before it goes on to other matches.
PATIENCE_SECONDS = 0.01

Due = Callable[[datetime], QuerySet[Match]]
Act = Callable[[Snapshot], Change]

logger = logging.getLogger("trey")
_damaged_until: dict[UUID, float] = {}


def run_clocks(patience: float | None = None) -> None:
    _sweep(overdue, _time_out, patience)


def run_clocks_promptly() -> None:
    run_clocks(PATIENCE_SECONDS)


def end_idle_waits() -> None:
    _sweep(_idle_too_long, _end_idle_wait, patience=None)


def overdue(now: datetime) -> QuerySet[Match]:
    return _playable().filter(deadline__lte=now).order_by("deadline")


def _idle_too_long(now: datetime) -> QuerySet[Match]:
    last_move = now - timedelta(seconds=settings.IDLE_SECONDS)
    return _playable().filter(status__in=OPEN, deadline=None, moved_at__lt=last_move)


def _playable() -> QuerySet[Match]:
    """Without its dice key nobody can roll in a match, so its clock waits."""
    return Match.objects.filter(key_id__in=["", *known_key_ids()])


def _sweep(due: Due, act: Act, patience: float | None) -> None:
    """Try each match once, and wait for none: one that is locked is for the next sweep."""
    now = _a_time_when_moves_could_be_made()
    for count, match_id in enumerate(due(now).values_list("id", flat=True), 1):
        if count % AT_A_TIME == 0:
            now = _a_time_when_moves_could_be_made()
        if time.monotonic() < _damaged_until.get(match_id, 0):
            continue
        try:
            snapshot = read_match(match_id)
            if snapshot.damaged:
                raise ValueError("Its stored rules or position cannot be read.")
            if bots_are_ready(snapshot, patience):
                _act_on(snapshot.match, due(now), act)
        except Exception as error:
            if is_a_refused_write(error):
                note_a_refused_write()
            if is_the_databases_fault(error):
                raise
            logger.exception("The clock could not move match %s.", match_id)
            _damaged_until[match_id] = time.monotonic() + DAMAGED_SECONDS


def _a_time_when_moves_could_be_made() -> datetime:
    """The time is read first, because an outage may begin and end during the check."""
    now = timezone.now()
    make_up_for_any_outage()
    return min(now, timezone.now())


@transaction.atomic
def _act_on(match: MatchRow, due: QuerySet[Match], act: Act) -> None:
    """The match is checked again under its lock, so a move that arrives meanwhile either cancels
    what was due or comes after it."""
    if match.league_id and not prepared.rows(f"{LOCK_LEAGUE} SKIP LOCKED", [match.league_id]):
        return
    if due.filter(id=match.id).select_for_update(skip_locked=True, no_key=True).exists():
        commit(act(read_match(match.id)))


def _time_out(snapshot: Snapshot) -> Change:
    assert snapshot.position is not None
    position, events = snapshot.referee.time_out(snapshot.position)
    deserted = any(isinstance(e, Left) and leaves_only_bots(snapshot, e.seat) for e in events)
    if deserted and position.state.phase != "over":
        position, ending = snapshot.referee.stop(position, "idle")
        events += ending
    return advance(snapshot, Step(position, events))


def _end_idle_wait(snapshot: Snapshot) -> Change:
    """A ranked match goes on without a seat, so that nobody escapes a loss."""
    if snapshot.position is None or (seat := _who_forfeits(snapshot)) is None:
        return stop(snapshot, "idle", Idled())
    position, events = snapshot.referee.play(snapshot.position, seat, Leave())
    return advance(snapshot, Step(position, [Idled(), *events]))


def _who_forfeits(snapshot: Snapshot) -> int | None:
    """The seat that forfeits an idle ranked match: as a rule, the awaited one.

    A throw of real dice is the scorekeeper's to report, so nobody forfeits for that. But a seated
    scorekeeper who reopens a match and lets it idle would escape their loss, so they forfeit.
    """
    match, awaited = snapshot.match, snapshot.awaiting[0]
    if not match.ranked:
        return None
    if match.dice != "real" or not awaited.dice:
        return awaited.seat
    own = next((seat for seat in snapshot.seats if seat.account_id == match.host_id), None)
    if own is None or not log_of(match.id).filter(type="finished").exists():
        return None
    return own.number if own.status == "in" else awaited.seat
