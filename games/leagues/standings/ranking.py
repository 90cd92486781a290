"""Putting records in order: by points, and then by each tie-break in turn."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from games.leagues.standings.records import Record
from games.models.season import TieBreak
from players.core.pauses import with_pauses

#: Scores a record among those still level with it, who are given by number. More is better.
Metric = Callable[[Record, Mapping[int, Record]], float]


def _head_to_head(record: Record, level: Mapping[int, Record]) -> int:
    # Over its opponents, and not over the level, where thousands may never have met.
    return sum(
        record.beat.get(number, 0) - level[number].beat.get(record.number, 0)
        for number in record.met
        if number in level
    )


METRICS: dict[str, Metric] = {
    "points": lambda record, _: record.counted,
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
        for level, metric in with_pauses(_parted(group, ["points", *tie_breaks], None)):
            rank, tie_break = len(table) + 1, None if metric == "points" else metric
            table += [Ranked(rank, record, qualified, tie_break) for record in with_pauses(level)]
    return table


def _parted(
    level: list[Record], metrics: Sequence[str], placed_by: str | None
) -> Iterator[tuple[list[Record], str | None]]:
    if len(level) < 2 or not metrics:
        yield level, placed_by
        return
    metric, by_number = METRICS[metrics[0]], {record.number: record for record in level}
    groups: dict[float, list[Record]] = defaultdict(list)
    for record in with_pauses(level):
        groups[metric(record, by_number)].append(record)
    for score in sorted(groups, reverse=True):
        yield from _parted(groups[score], metrics[1:], metrics[0] if len(groups) > 1 else placed_by)
