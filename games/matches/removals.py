"""Removing a seat, so that a dead phone does not freeze the table."""

import math
from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone

from games.matches.bots import leaves_only_bots
from games.matches.change import Change, advance, begins_a_wait
from games.matches.event_log import every_step, log_of
from games.matches.hosts import check_in_charge, is_in_charge
from games.matches.league_terms import is_at_stake
from games.matches.lobby.join_codes import renew_code
from games.matches.problems import check_playing, check_version
from games.matches.snapshots import Snapshot, check_may_read, read_match
from games.matches.store.row_lock import commit, locked
from games.models import Correction, Match, Seat
from games.rules.events import Left
from games.rules.game import Awaited
from games.rules.refusals import IllegalMove
from games.rules.wording import counted
from players.core.caller import Caller
from players.core.problems import Busy, Forbidden

#: With no result at stake, any player may remove a seat that has been awaited for this long.
PATIENCE = timedelta(minutes=2)


def remove(
    caller: Caller, match_id: UUID, seat: int, versions: frozenset[int] | None = None
) -> Change:
    seen = check_may_read(read_match(match_id), caller)
    by_waiting = _may_remove_the_awaited(caller, seen) and not is_in_charge(caller, seen)
    if by_waiting:
        _check_awaited_for_long(seen, seat)
    with locked(match_id, caller) as snapshot:
        if not by_waiting:
            check_in_charge(caller, snapshot, "removes a seat from")
        elif snapshot.match.version != seen.match.version:
            raise Busy("Somebody has just moved. Look at the table, and try again.")
        check_version(snapshot, versions)
        change = _removed(snapshot, seat)
        log_removal(caller, snapshot, seat)
        return change


def log_removal(caller: Caller, snapshot: Snapshot, seat: int, note: str = "") -> None:
    """The match's events name seats alone, so only the league's log can say who did it."""
    if is_at_stake(snapshot.match) and snapshot.match.league_id:
        Correction.objects.create(
            league_id=snapshot.match.league_id,
            kind=Correction.Kind.REMOVE_SEAT,
            match_id=snapshot.match.id,
            member_id=snapshot.seats[seat].membership_id,
            by_player_id=caller.id,
            note=note,
        )


def take_out(match_id: UUID, seat: int) -> Change:
    """Remove a seat for an organiser. The caller has checked their right to."""
    with locked(match_id) as snapshot:
        return _removed(snapshot, seat)


def _may_remove_the_awaited(caller: Caller, snapshot: Snapshot) -> bool:
    """Never in a match that counts, where a player could remove a rival who had stepped away."""
    is_casual = snapshot.match.status == "playing" and not is_at_stake(snapshot.match)
    return is_casual and bool(snapshot.seats_in_held_by(caller.id))


def _check_awaited_for_long(snapshot: Snapshot, seat: int) -> None:
    if seat not in (each.seat for each in snapshot.awaiting):
        raise Forbidden(f"Nobody is waiting for seat {seat}, so only the host may remove them.")
    # A match with a winner may be played slowly on purpose, at a day a move.
    within_its_time = snapshot.match.deadline and not snapshot.misses_of(seat)
    if snapshot.referee.game.has_winner and within_its_time:
        raise Forbidden(f"Seat {seat} has yet to run out of time. Wait for the clock.")
    seconds = (_awaited_since(snapshot, seat) + PATIENCE - timezone.now()).total_seconds()
    if seconds > 0:
        is_hosts = snapshot.seats[seat].account_id == snapshot.match.host_id
        or_else = "" if is_hosts else ", or ask the host to remove them"
        raise Forbidden(f"Give seat {seat} {counted(math.ceil(seconds), 'more second')}{or_else}.")


def _awaited_since(snapshot: Snapshot, seat: int) -> datetime:
    """As with the clock, calls, arrivals and others' reactions do not start the wait again."""
    match = snapshot.match
    log = log_of(match.id, up_to=match.version)
    throw = log.filter(type__in=["started", "rolled"]).values_list("number", flat=True).last() or 0
    # Unless one of these has come since the last throw, the wait began with the last move.
    out_of_turn = ["called", "fouled", "reacted", "arrived", "left"]
    if not log.filter(number__gt=throw, type__in=out_of_turn).exists():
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


def _removed(snapshot: Snapshot, seat: int) -> Change:
    check_playing(snapshot)
    match, referee, position = snapshot.match, snapshot.referee, snapshot.position
    assert position is not None
    if seat >= len(snapshot.seats):
        raise IllegalMove(f"This match has no seat {seat}. Name one that is in.")
    # Removing the last opponent abandons the match, or a player could win that way.
    hands_over_a_win = not match.ranked and len(position.state.seats_in) == 2
    if hands_over_a_win or leaves_only_bots(snapshot, seat):
        step = referee.desert(position, seat, removed=True)
    else:
        step = referee.leave(position, Left(seat, removed=True))
    Seat.objects.filter(match=match.id, number=seat).update(barred=True)
    if match.late_arrivals:
        renew_code(match.id)
    return commit(advance(snapshot, step))
