"""Bots at the table. They move through the referee, as people do."""

import threading
from collections.abc import Hashable

from games.matches.snapshots import Snapshot
from games.rules.referee import Step
from games.strategy.bots import BOTS
from players.core.db.retries import give_back_the_connection
from players.models import Player

_builders: dict[Hashable, threading.Thread] = {}


def bot(level: str, ordinal: int) -> Player:
    """Nobody sits twice, so a second bot of the same level is another player."""
    name = f"{level.capitalize()} bot" + (f" {ordinal}" if ordinal > 1 else "")
    return Player.objects.get_or_create(
        kind=Player.Kind.BOT, identity=f"{level}:{ordinal}", defaults={"name": name}
    )[0]


def prepare_bots(snapshot: Snapshot, seat_count: int | None = None) -> None:
    """Build the bots' tables. Call it before locking the match."""
    if levels := {seat.bot_level for seat in snapshot.seats if seat.bot_level}:
        give_back_the_connection()
        count = seat_count or len(snapshot.seats)
        BOTS[snapshot.match.game].prepare(snapshot.referee.rules, count, levels)


def with_bots_moves(snapshot: Snapshot, step: Step) -> Step:
    levels = {seat.number: seat.bot_level for seat in snapshot.seats if seat.bot_level}
    if not levels:
        return step
    referee, bots = snapshot.referee, BOTS[snapshot.match.game]
    position, events = step.position, list(step.events)
    while due := [each for each in referee.awaiting(position) if each.seat in levels]:
        move = bots.move(levels[due[0].seat], referee.rules, position.state, due[0])
        position, caused = referee.play(position, due[0].seat, move)
        events += caused
    return Step(position, events)


def leaves_only_bots(snapshot: Snapshot, leaver: int) -> bool:
    others = [s for s in snapshot.seats if s.status == "in" and s.number != leaver]
    return all(seat.bot_level for seat in others)


def bots_are_ready(snapshot: Snapshot, patience: float | None) -> bool:
    """Whether the bots' tables are built within `patience` seconds. If not, building goes on."""
    if not (levels := frozenset(seat.bot_level for seat in snapshot.seats if seat.bot_level)):
        return True
    for finished in [key for key, builder in _builders.items() if not builder.is_alive()]:
        del _builders[finished]
    tables = (snapshot.referee.rules, len(snapshot.seats), levels)
    if tables in _builders:
        return False
    builder = _builders[tables] = threading.Thread(
        target=prepare_bots, args=[snapshot], daemon=True
    )
    builder.start()
    builder.join(patience)
    return not builder.is_alive()
