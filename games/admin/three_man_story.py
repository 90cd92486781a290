"""A match of Three Man as the story of the evening: a line for each throw or interruption."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from django.core.paginator import Paginator
from django.utils.safestring import SafeString
from msgspec.structs import replace

from games.admin.lists import paged
from games.admin.member_names import cast_of, names_of
from games.matches.event_log import events_not_undone
from games.matches.snapshots import Snapshot
from games.narration.three_man import ThreeManNarrator
from games.rules.events import Event, Rolled, RoundStarted
from games.rules.three_man.events import Drank
from games.rules.value import Dice

EVENTS_A_PAGE = 400
#: More than one throw can cause, so that a page finishes every line that it begins.
LONGEST_LINE = 500
BEGIN_A_LINE = {
    *("round_started", "rolled", "called", "fouled", "arrived", "left"),
    *("timed_out", "idled", "secret_replaced", "finished", "abandoned"),
}
#: A heading, or the drawn dice, say these.
SHOWN_OTHERWISE = {"round_started", "round_ended", "rolled"}


@dataclass(frozen=True)
class Line:
    heading: str = ""
    thrower: str = ""
    dice: Dice = ()
    sentences: list[str] = field(default_factory=list)


def story_context(snapshot: Snapshot, asked_for: str) -> dict[str, Any]:
    names, rules = names_of(snapshot), snapshot.referee.rules.spelled_out()
    page = Paginator(range(snapshot.match.version), EVENTS_A_PAGE).get_page(asked_for)
    narrator = ThreeManNarrator(cast_of(snapshot), rules)
    state = snapshot.position and snapshot.position.state
    lines = _lines(snapshot, page.start_index() - 1, page.end_index()) if state else []
    return {
        **paged(page),
        "forfeit": rules["forfeit_name"],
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
        "lines": [_line(narrator, names, events) for events in lines],
    }


def _lines(snapshot: Snapshot, after: int, up_to: int) -> list[list[Event]]:
    lines: list[tuple[int, list[Event]]] = []
    for number, event in events_not_undone(snapshot, after, up_to + LONGEST_LINE):
        if event.type == "started":
            # Seats were numbered otherwise while the match waited.
            lines.clear()
        elif event.type in BEGIN_A_LINE:
            lines.append((number, [event]))
        elif lines:
            lines[-1][1].append(event)
    return [events for first, events in lines if first <= up_to]


def _line(narrator: ThreeManNarrator, names: list[SafeString], events: list[Event]) -> Line:
    first = events[0]
    if isinstance(first, RoundStarted):
        return Line(heading=f"Lap {first.round}" if first.round else "Finding the Three Man")
    sentences: list[str] = []
    told = (event for event in events if event.type not in SHOWN_OTHERWISE)
    for are_forfeits, run in groupby(told, lambda event: isinstance(event, Drank)):
        if are_forfeits:
            sentences += _forfeits(narrator, [each for each in run if isinstance(each, Drank)])
        else:
            sentences += filter(None, map(narrator.sentence, run))
    if isinstance(first, Rolled):
        return Line("", names[first.seat], first.dice, sentences)
    return Line(sentences=sentences)


def _forfeits(narrator: ThreeManNarrator, forfeits: list[Drank]) -> Iterator[str]:
    """Players who take the same forfeit are named in one sentence."""
    alike: dict[tuple[Drank, int], list[int]] = {}
    for each, count in Counter(forfeits).items():
        alike.setdefault((replace(each, seat=0), count), []).append(each.seat)
    return (narrator.forfeit(drank, seats, count) for (drank, count), seats in alike.items())
