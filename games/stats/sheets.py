"""Score sheets: a stretch of the log, folded into rounds, turns and rolls."""

from bisect import bisect_right
from collections.abc import Sequence

from msgspec import Struct

from games.models import Round
from games.rules.events import Event
from games.rules.undone import without_undone
from games.snapshots.log import as_events, log_of, read_logged
from games.snapshots.snapshot import Snapshot
from games.stats.registry import RECORDS


def score_sheet(snapshot: Snapshot, rounds: Sequence[Round]) -> list[Struct]:
    """`rounds` are consecutive rows of the match. It takes one query however many they are."""
    if not rounds:
        return []
    first = rounds[0].first_event
    log = log_of(snapshot.match.id, after=first - 1, up_to=rounds[-1].last_event)
    events = as_events(snapshot.referee.game, read_logged(log))
    starts = [each.first_event for each in rounds]
    by_round: list[list[Event]] = [[] for _ in rounds]
    for number, event in without_undone(enumerate(events, first)):
        by_round[bisect_right(starts, number) - 1].append(event)
    fold = RECORDS[snapshot.match.game].round
    return [fold(row.number, _one_round(own)) for row, own in zip(rounds, by_round, strict=True)]


def _one_round(events: list[Event]) -> list[Event]:
    # The last row may have been read just before its round ended and the next began.
    ends = (index + 1 for index, event in enumerate(events) if event.type == "round_ended")
    return events[: next(ends, len(events))]
