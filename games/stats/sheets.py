"""Score sheets: a stretch of the log, folded into rounds, turns and rolls."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from msgspec import Struct

from games.matches.event_log import events_of
from games.matches.snapshots import Snapshot
from games.models import Round
from games.rules.events import Event
from games.rules.undone import without_undone
from games.stats.registry import GAME_STATS
from players.core.pauses import with_pauses


def score_sheet(snapshot: Snapshot, rounds: Sequence[Round]) -> list[Struct]:
    """`rounds` are consecutive rows of the match."""
    if not rounds:
        return []
    first = rounds[0].first_event
    events = events_of(snapshot, first - 1, rounds[-1].last_event)
    starts = [each.first_event for each in rounds]
    by_round: list[list[Event]] = [[] for _ in rounds]
    for number, event in with_pauses(without_undone(enumerate(events, first))):
        by_round[bisect_right(starts, number) - 1].append(event)
    fold = GAME_STATS[snapshot.match.game].round
    return [
        fold(row.number, with_pauses(_one_round(own)))
        for row, own in with_pauses(zip(rounds, by_round, strict=True))
    ]


def _one_round(events: list[Event]) -> Iterator[Event]:
    # The last row may have been read just before its round ended and the next began.
    for event in events:
        yield event
        if event.type == "round_ended":
            return
