"""Ending a match before its game does."""

import logging
from contextlib import suppress
from typing import Literal
from uuid import UUID

from msgspec.structs import replace

from games.matches.change import Change, advance, append_or_end
from games.matches.event_log import as_events, log_of, read_logged
from games.matches.hosts import check_in_charge
from games.matches.problems import check_not_over, check_version
from games.matches.snapshots import Snapshot
from games.matches.store.row_lock import commit, locked
from games.rules.events import Abandoned, Event
from games.rules.referee import Step
from games.rules.replay import steps
from players.core.caller import Caller
from players.core.pauses import with_pauses

logger = logging.getLogger("trey")


def finish(caller: Caller, match_id: UUID, versions: frozenset[int] | None = None) -> Change:
    with locked(match_id, caller) as snapshot:
        check_in_charge(caller, snapshot, "ends")
        check_version(snapshot, versions)
        check_not_over(snapshot)
        return commit(_called_off(snapshot))


def call_off(match_id: UUID) -> Change:
    """End a match for an organiser. The caller has checked their right to."""
    with locked(match_id) as snapshot:
        check_not_over(snapshot)
        return commit(_called_off(snapshot))


def _called_off(snapshot: Snapshot) -> Change:
    """A damaged match is ended from its replayed log or, if that fails too, with no position."""
    if not snapshot.damaged:
        with suppress(Exception):
            return _checked_by_encoding(stop(snapshot, "called_off"))
    logger.warning("Match %s is damaged. It is ended from its log.", snapshot.match.id)
    with suppress(Exception):
        log = as_events(snapshot.referee.game, read_logged(log_of(snapshot.match.id)))
        *_, last = with_pauses(steps(snapshot.referee, log))
        return _checked_by_encoding(stop(replace(snapshot, position=last.position), "called_off"))
    return stop(replace(snapshot, position=None), "called_off")


def _checked_by_encoding(change: Change) -> Change:
    """Some damage raises only when the match is turned into JSON."""
    change.answer()
    return change


def stop(snapshot: Snapshot, reason: Literal["called_off", "idle"], *first: Event) -> Change:
    if snapshot.position is None:
        return append_or_end(snapshot, [*first, Abandoned(reason)])
    position, events = snapshot.referee.stop(snapshot.position, reason)
    return advance(snapshot, Step(position, [*first, *events]))
