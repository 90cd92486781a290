"""A match of Threes as a score sheet."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from django.core.paginator import Paginator

from games.admin.lists import paged
from games.admin.member_names import cast_of, names_of
from games.matches.event_log import events_not_undone
from games.matches.snapshots import Snapshot
from games.models import Round
from games.narration.threes import ThreesNarrator
from games.rules.events import Event, Idled, Left, Reported, SecretReplaced, TimedOut
from games.rules.threes.events import ThreesRoundEnded
from games.rules.wording import times
from games.stats.sheets import score_sheet

ROUNDS_A_PAGE = 12
NOTED = (TimedOut, Idled, SecretReplaced, Left, ThreesRoundEnded)
SCORE_NAMES = {"tally": "Marks", "lives": "Lives", "total": "Sum"}


def sheet_context(snapshot: Snapshot, asked_for: str) -> dict[str, Any]:
    names, rules = names_of(snapshot), snapshot.referee.rules
    scoring = rules.spelled_out()["scoring"]
    narrator = ThreesNarrator(cast_of(snapshot), rules.spelled_out())
    rounds = Round.objects.filter(match=snapshot.match.id).order_by("number")
    page = Paginator(rounds, ROUNDS_A_PAGE).get_page(asked_for)
    rows = list(page)
    sheets: list[Any] = score_sheet(snapshot, rows)
    return {
        **paged(page),
        "score_name": "Total" if snapshot.match.dice == "reported" else SCORE_NAMES[scoring],
        "seats": sorted(
            zip(snapshot.seats, names, _scores(snapshot), strict=True),
            key=lambda row: row[0].place or 0,
        ),
        "rounds": [
            {
                "number": sheet.round,
                "turns": [(names[turn.seat], turn) for turn in sheet.turns],
                "notes": list(_notes(narrator, events)),
                "scores": list(zip(names, sheet.outcome.scores, strict=True))
                if sheet.round and sheet.outcome
                else [],
            }
            for sheet, events in zip(sheets, _by_round(snapshot, rows), strict=True)
        ],
    }


def _scores(snapshot: Snapshot) -> list[int | str | None]:
    if snapshot.position:
        return list(snapshot.position.state.scores)
    events = events_not_undone(snapshot, 0, None) if snapshot.match.dice == "reported" else []
    for _, event in events:
        if isinstance(event, Reported):
            totals = zip_longest(event.totals, event.turns or (), fillvalue=1)
            return [total if turns == 1 else f"{total} in {turns} turns" for total, turns in totals]
    return [None] * len(snapshot.seats)


def _by_round(snapshot: Snapshot, rounds: list[Round]) -> list[list[Event]]:
    starts = [each.first_event for each in rounds]
    by_round: list[list[Event]] = [[] for _ in rounds]
    if rounds:
        for number, event in events_not_undone(snapshot, starts[0] - 1, rounds[-1].last_event):
            by_round[bisect_right(starts, number) - 1].append(event)
    return by_round


def _notes(narrator: ThreesNarrator, events: list[Event]) -> Iterator[str]:
    """What the dice alone do not show. A sentence that would be repeated is counted."""
    noted = (event for event in events if isinstance(event, NOTED))
    for sentence, count in Counter(filter(None, map(narrator.sentence, noted))).items():
        yield sentence if count == 1 else f"{sentence[:-1]}, {times(count)}."
