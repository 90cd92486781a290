"""A tournament's standings, who makes its cut, and who wins it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import Any, Literal, NamedTuple

from games.stats.season_points import PARTS, parts_for
from games.tournaments.progress import Progress, Stage, mean_total, still_in, through
from players.core.pauses import with_pauses

TieBreak = Literal["wins", "opponents_points", "mean_total"]
#: What each part of `Record.merit` is called when it parts two rows.
PARTED_BY: tuple[TieBreak | None, ...] = (None, "wins", "opponents_points", "mean_total")
#: Where someone stands in the last round that they reached, ahead of any place at a table.
STILL_IN, THROUGH_BUT_GONE = -1, 0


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
    """Those who missed a cut keep the order that they had at the cut.

    The winners come first, even if someone who withdrew did better.
    """
    at_the_cut = by_points(progress, progress.before_the_cut)
    survivors = _in_the_knockout(progress) if progress.knockout else []
    made_the_cut = {record.entrant for record in survivors}
    rest = [record for record in at_the_cut if record.entrant not in made_the_cut]
    rows = survivors + _ranked(rest, lambda record: record.merit, len(survivors) + 1)
    return _ranked(rows, lambda record: (not progress.entrants[record.entrant].won, record.rank))


def by_points(progress: Progress, stages: Sequence[Stage]) -> list[Record]:
    """Over these rounds alone."""
    records = _ranked(list(_records(progress, stages).values()), lambda record: record.merit)
    _name_tie_breaks(records)
    return records


def winners(progress: Progress) -> list[int]:
    """If it ended now. Nobody who has withdrawn wins."""
    active = set(progress.active)
    return _best(progress, lambda record: record.entrant in active)


def withdrawn_leaders(progress: Progress) -> list[int]:
    """Those who would have won, had they not withdrawn."""
    active = set(progress.active)
    return [each for each in _best(progress, lambda _: True) if each not in active]


def _best(progress: Progress, may_win: Callable[[Record], bool]) -> list[int]:
    if not progress.knockout:
        rows = [r for r in by_points(progress, progress.started) if r.matches or r.byes]
    else:
        last = progress.knockout[-1]
        # If the winner of a final has withdrawn, the title passes down that table.
        worst = math.inf if last.is_final else 1
        reached = (r for r in _in_the_knockout(progress) if r.reached == last.round.number)
        rows = [record for record in reached if record.place < worst]
    rows = list(filter(may_win, rows))
    best = [record.entrant for record in rows if record.rank == rows[0].rank]
    # With no cut, nothing says that one of those who are still in is ahead of another.
    return [] if len(best) > 1 and not progress.before_the_cut else best


class Cut(NamedTuple):
    #: Those who make it, best first.
    seeds: list[int]
    #: Those who tie for its last place, if there is not room for them all.
    by_lot: list[int]


def cut_of(progress: Progress, drawn: Stage | None = None) -> Cut:
    """Among equals the lot decides. Once the round is `drawn`, those who are in it go first."""
    rank, size = _ranks_at_the_cut(progress), progress.tournament.cut or 0
    seated = set(drawn.drawn if drawn else ())
    # Someone who withdraws before the round starts makes room for the next best.
    able = set(progress.active).union(seated if drawn and not drawn.is_draft else ())
    order = sorted(
        able.intersection(rank),
        key=lambda each: (rank[each], each not in seated, progress.entrants[each].lot),
    )
    is_tied = len(order) > size and rank[order[size - 1]] == rank[order[size]]
    tied = [each for each in order if is_tied and rank[each] == rank[order[size]]]
    return Cut(order[:size], sorted(tied))


def lost_the_lot(progress: Progress) -> list[int]:
    """Those to whom a manager may still give a seat in the draft, in another's place."""
    draft = progress.draft
    return [each for each in draft.round.by_lot_ids if each not in draft.present] if draft else []


def _ranks_at_the_cut(progress: Progress) -> dict[int, int]:
    return {record.entrant: record.rank for record in by_points(progress, progress.before_the_cut)}


def _records(progress: Progress, stages: Sequence[Stage]) -> dict[int, Record]:
    """Someone who withdrew before any of their rounds had started has none."""
    listed = set(progress.active).union(*(stage.drawn for stage in progress.started))
    records = {each: Record(each) for each in progress.entrants if each in listed}
    by_place = progress.tournament.points
    for stage in stages:
        for record in (records[each] for each in stage.byes):
            record.byes, record.wins = record.byes + 1, record.wins + 1
            record.points += sum(by_place[:1]) * PARTS
        for sitting in with_pauses(stage.contests):
            scores = progress.scores.get(sitting.table.id, {})
            earned = parts_for([score.place for score in scores.values()], by_place)
            for (entrant, score), parts in zip(scores.items(), earned, strict=True):
                record = records[entrant]
                record.matches += 1
                record.wins += score.place == 1
                record.points += parts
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
    for entrant in (left := still_in(progress)):
        records[entrant].place = STILL_IN
    # Until they have played, those who are still in stand as they did at the cut.
    at_the_cut = _ranks_at_the_cut(progress)
    lead = {entrant: at_the_cut[entrant] for entrant in left}
    reached = sorted((each for each in records.values() if each.reached), key=lambda r: r.merit)
    return _ranked(reached, lambda r: (-(r.reached or 0), r.place, lead.get(r.entrant, 0)))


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
