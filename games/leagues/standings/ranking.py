"""Putting records in order: by points, and then by each tie-break in turn."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from games.leagues.standings.records import Record
from games.models.season import TieBreak

#: Scores a record among those still level with it. More is better.
Metric = Callable[[Record, Sequence[Record]], float | Fraction]


def _head_to_head(record: Record, level: Sequence[Record]) -> int:
    return sum(record.beat[other.player_id] - other.beat[record.player_id] for other in level)


METRICS: dict[str, Metric] = {
    "points": lambda record, _: record.points,
    TieBreak.WINS: lambda record, _: record.wins,
    TieBreak.HEAD_TO_HEAD: _head_to_head,
    TieBreak.MEAN_TOTAL: lambda each, _: -math.inf if each.mean_total is None else -each.mean_total,
    TieBreak.RATING: lambda record, _: record.rating,
}


@dataclass(frozen=True)
class Ranked:
    rank: int
    record: Record
    qualified: bool
    #: The last tie-break that parted it from anyone.
    tie_break: str | None


def ranked(records: Sequence[Record], minimum: int, tie_breaks: Sequence[str]) -> list[Ranked]:
    """Those whom nothing separates share a rank."""
    table: list[Ranked] = []
    for qualified in (True, False):
        group = [record for record in records if (record.matches >= minimum) == qualified]
        for level, metric in _parted(group, ["points", *tie_breaks], None):
            rank, tie_break = len(table) + 1, None if metric == "points" else metric
            table += [Ranked(rank, record, qualified, tie_break) for record in level]
    return table


def _parted(
    level: list[Record], metrics: Sequence[str], placed_by: str | None
) -> Iterator[tuple[list[Record], str | None]]:
    if len(level) < 2 or not metrics:
        yield level, placed_by
        return
    scores = {record.player_id: METRICS[metrics[0]](record, level) for record in level}
    best_first = sorted(level, key=lambda record: -scores[record.player_id])
    groups = [list(group) for _, group in groupby(best_first, lambda each: scores[each.player_id])]
    for group in groups:
        yield from _parted(group, metrics[1:], metrics[0] if len(groups) > 1 else placed_by)
