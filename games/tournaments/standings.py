"""A tournament's standings: by points and tie-breaks, and in a knockout by how far each went."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import Any, Literal

from games.stats.season_points import PARTS, points_for
from games.tournaments.progress import Progress, Stage, mean_total, through, undefeated
from players.core.pauses import with_pauses

TieBreak = Literal["wins", "opponents_points", "mean_total"]
#: What each part of `Record.merit` is called when it parts two rows.
PARTED_BY: tuple[TieBreak | None, ...] = (None, "wins", "opponents_points", "mean_total")
#: Where someone stands in the last round that they reached, ahead of any place at a table.
THROUGH, TO_PLAY, THROUGH_BUT_GONE = -2, -1, 0


@dataclass
class Record:
    entrant: int
    matches: int = 0
    wins: int = 0
    byes: int = 0
    #: In `PARTS`, as are `opponents_points`.
    points: int = 0
    total: int = 0
    turns: int = 0
    opponents: list[int] = field(default_factory=list)
    opponents_points: Fraction = Fraction(0)
    reached: int | None = None
    #: Their place at the last table of the knockout that they reached.
    place: float = math.inf
    rank: int = 0
    tie_break: TieBreak | None = None

    @property
    def merit(self) -> tuple[Any, ...]:
        """The least is the best."""
        return -self.points, -self.wins, -self.opponents_points, mean_total(self.total, self.turns)


def standings(progress: Progress) -> list[Record]:
    """Those who missed a cut keep the order that they had at the cut."""
    survivors = _in_the_knockout(progress) if progress.knockout else []
    made_the_cut = {record.entrant for record in survivors}
    rest = by_points(progress, progress.before_the_cut)
    rest = [record for record in rest if record.entrant not in made_the_cut]
    return survivors + _ranked(rest, lambda record: record.merit, len(survivors) + 1)


def by_points(progress: Progress, stages: Sequence[Stage]) -> list[Record]:
    """Over these rounds alone."""
    records = _ranked(list(_records(progress, stages).values()), lambda record: record.merit)
    _name_tie_breaks(records)
    return records


def winners(progress: Progress) -> list[int]:
    first = (record for record in standings(progress) if record.rank == 1)
    if progress.knockout:
        return [record.entrant for record in first if record.place < 1]
    return [record.entrant for record in first if record.matches or record.byes]


def _records(progress: Progress, stages: Sequence[Stage]) -> dict[int, Record]:
    """Someone who withdrew before they were ever drawn has none."""
    listed = set(progress.active).union(*(stage.drawn for stage in progress.started))
    records = {each: Record(each) for each in progress.entrants if each in listed}
    by_place = progress.tournament.points
    for stage in stages:
        for record in (records[each] for each in stage.byes):
            record.byes, record.wins = record.byes + 1, record.wins + 1
            record.points += sum(by_place[:1]) * PARTS
        for sitting in with_pauses(stage.contests):
            scores = progress.scores.get(sitting.table.id, {})
            earned = points_for([score.place for score in scores.values()], by_place)
            for (entrant, score), points in zip(scores.items(), earned, strict=True):
                record = records[entrant]
                record.matches += 1
                record.wins += score.place == 1
                record.points += int(points * PARTS)
                record.total, record.turns = record.total + score.total, record.turns + score.turns
                record.opponents += [other for other in scores if other != entrant]
    for record in records.values():
        theirs = [records[other].points for other in record.opponents]
        record.opponents_points = Fraction(sum(theirs), len(theirs) or 1)
    return records


def _in_the_knockout(progress: Progress) -> list[Record]:
    records = _records(progress, progress.started)
    for stage in progress.knockout:
        for entrant in stage.drawn:
            records[entrant].reached, records[entrant].place = stage.round.number, math.inf
        for sitting in stage.contests:
            for entrant, score in progress.scores.get(sitting.table.id, {}).items():
                records[entrant].place = score.place
        for entrant in through(progress, stage):
            records[entrant].place = THROUGH_BUT_GONE
    for entrant in undefeated(progress).intersection(progress.active):
        record = records[entrant]
        record.place = THROUGH if record.place == THROUGH_BUT_GONE else TO_PLAY
    reached = sorted((each for each in records.values() if each.reached), key=lambda r: r.merit)
    return _ranked(reached, lambda record: (-(record.reached or 0), record.place))


def _ranked(records: list[Record], key: Callable[[Record], Any], first: int = 1) -> list[Record]:
    ranked: list[Record] = []
    for _, level in groupby(sorted(records, key=key), key):
        rank = first + len(ranked)
        for record in level:
            record.rank = rank
            ranked.append(record)
    return ranked


def _name_tie_breaks(records: list[Record]) -> None:
    """The last one that parted each from anyone."""
    for depth, name in enumerate(PARTED_BY):
        for _, group in groupby(records, lambda record: record.merit[:depth]):  # noqa: B023
            level = list(group)
            if level[0].merit[depth] != level[-1].merit[depth]:
                for record in level:
                    record.tie_break = name
