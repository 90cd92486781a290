"""A match of Three Man as the story of the evening: a line for each throw or interruption."""

from typing import Any

from django.core.paginator import Paginator

from games.admin.matches.telling import names_of, paged
from games.admin.three_man.narrator import Narrator
from games.rules.events import (
    Abandoned,
    Event,
    Finished,
    Idled,
    Left,
    Rolled,
    RoundStarted,
    TimedOut,
)
from games.rules.three_man.events import Called
from games.snapshots.log import events_not_undone
from games.snapshots.snapshot import Snapshot

EVENTS_A_PAGE = 400
#: More than one throw can cause, so that a page finishes every line that it begins.
LONGEST_LINE = 150
BEGIN_A_LINE = (RoundStarted, Rolled, Called, Left, TimedOut, Idled, Finished, Abandoned)


def story_context(snapshot: Snapshot, asked_for: str) -> dict[str, Any]:
    names, forfeit = names_of(snapshot), snapshot.referee.rules.spelled_out()["forfeit_name"]
    page = Paginator(range(snapshot.match.version), EVENTS_A_PAGE).get_page(asked_for)
    narrator, state = Narrator(names, forfeit), snapshot.position and snapshot.position.state
    lines = _lines(snapshot, page.start_index() - 1, page.end_index()) if state else []
    return {
        **paged(page),
        "forfeit": forfeit,
        "tally": [
            {
                "name": name,
                "status": seat.status,
                "drinks": state.drinks[seat.number] if state else 0,
                "seconds": state.seconds[seat.number] if state else 0,
                "hat": state and state.three_man == seat.number,
            }
            for seat, name in zip(snapshot.seats, names, strict=True)
        ],
        "lines": [narrator.line(events) for events in lines],
    }


def _lines(snapshot: Snapshot, after: int, up_to: int) -> list[list[Event]]:
    lines: list[tuple[int, list[Event]]] = []
    for number, event in events_not_undone(snapshot, after, up_to + LONGEST_LINE):
        if event.type == "started":
            # Seats were numbered otherwise while the match waited.
            lines.clear()
        elif isinstance(event, BEGIN_A_LINE):
            lines.append((number, [event]))
        elif lines:
            lines[-1][1].append(event)
    return [events for first, events in lines if first <= up_to]
