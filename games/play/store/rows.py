"""The rows that a change adds to, or alters in, each table."""

from typing import Any

from msgspec.structs import asdict

from games.play.change import Change
from games.rules.events import Rolled, RoundEnded, RoundStarted


def rows_of(change: Change) -> dict[str, list[dict[str, Any]]]:
    before = change.before
    round = before.position.state.round if before.position else 0
    events, rolls = [], []
    rounds: dict[int, dict[str, Any]] = {}
    for number, event in enumerate(change.events, before.match.version + 1):
        data = asdict(event)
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
    return {"events": events, "rolls": rolls, "rounds": list(rounds.values()), "seats": seats}
