"""The rows that a change adds to, or alters in, each table."""

from typing import Any

from games.play.change import Change
from games.rules.events import Idled, Rolled, RoundEnded, RoundStarted, Undone


def rows_of(change: Change) -> dict[str, list[dict[str, Any]]]:
    before = change.before
    round = before.position.state.round if before.position else 0
    events, rolls = [], []
    rounds: dict[int, dict[str, Any]] = {}
    for number, event in enumerate(change.events, before.match.version + 1):
        data = event.as_logged()
        events.append({"number": number, "type": event.type, "data": data})
        if isinstance(event, Rolled):
            rolls.append(
                {"number": event.roll, "round": round, "seat": event.seat, "dice": event.dice}
            )
        elif isinstance(event, RoundStarted):
            round = event.round
            rounds[round] = {"number": round, "first_event": number}
        elif isinstance(event, RoundEnded):
            # A round that began in an earlier move has its row, which keeps its first_event.
            row = rounds.setdefault(round, {"number": round, "first_event": 0})
            row |= {"last_event": number, "outcome": data}
    seats = [
        {"number": seat.number, "status": seat.status, "place": seat.place}
        for was, seat in zip(before.seats, change.after.seats, strict=True)
        if seat != was
    ]
    return {
        "events": events,
        "rolls": rolls,
        "rounds": list(rounds.values()),
        "seats": seats,
        "undo_points": _undo_points(change) if before.match.dice == "real" else [],
    }


def _undo_points(change: Change) -> list[dict[str, Any]]:
    events, position = change.events, change.before.position
    if change.after.position is None or isinstance(events[0], Undone):
        return []
    first, last = change.before.match.version + 1, change.after.match.version
    points = []
    if isinstance(events[0], Idled):
        # A replay takes it for a step of its own, before the leave that it causes.
        points.append({"first": first, "last": first})
        events, first = events[1:], first + 1
    if position and (seat := events[0].mover()) is not None:
        return [*points, {"first": first, "last": last, "seat": seat, "position": position}]
    return [*points, {"first": first, "last": last}]
