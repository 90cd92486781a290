"""A league's table under any filter, in order of points and then of each tie-break in turn."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal, cast
from uuid import UUID

from django.db.models import Sum
from msgspec import Struct
from msgspec.msgpack import decode
from msgspec.structs import asdict

from games.leagues.filters import EVERYTHING, Filter
from games.leagues.standings.cache import cached
from games.leagues.standings.memo import Memos
from games.leagues.standings.records import BestOf, Record, Totals
from games.leagues.standings.results import Result, played_after, results_of
from games.leagues.standings.revisions import (
    Version,
    is_rewritten,
    late_reviews,
    version_of,
)
from games.leagues.standings.roster import Listed, roster_of
from games.leagues.standings.skills import RATED_BY
from games.leagues.walkovers import walkovers_in
from games.models import League
from games.models.season import TieBreak, usual_tie_breaks
from games.stats.season_points import PARTS, Calendar
from players.api.shapes import Player
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses

#: Raise it whenever `Totals`, or the way in which they are added up, changes.
FORMAT = 4

TieBreakName = Literal["wins", "head_to_head", "mean_total", "rating"]


class Standing(Struct, frozen=True):
    """A member's row, over the ranked matches that are finished and not voided.

    `tie_break` is what placed it among those level on points, or null. Rows that nothing
    separates share a `rank`. A row short of the season's minimum of matches is not `qualified`,
    and comes after all that are. `reference` is null to outsiders. `accuracy`, `luck` and
    `luck_points` are as in a player's statistics. `name` is what the league calls the member.
    `points` includes `adjustment`, the sum of their bonuses and penalties. `label` is `name`, with
    a number or a reference after it if another member has the same. `rating` is `rating_mean` less
    three times `rating_deviation`. `mean_total` counts totals from paper too. `points` includes a
    win's for each of `walkovers`, which are not in `matches` or `wins`. It leaves out
    `dropped_points`, which were earned outside the season's best matches or nights.
    """

    rank: int
    player: Player
    reference: str | None
    matches: int
    wins: int
    points: float
    rating: float
    mean_total: float | None
    qualified: bool
    tie_break: TieBreakName | None
    accuracy: float | None
    luck: float | None
    luck_points: float | None
    name: str
    adjustment: float
    label: str
    rating_mean: float
    rating_deviation: float
    dropped_points: float
    walkovers: int


class Meetings(Struct, frozen=True):
    """The matches in which one player placed above, below and level with another."""

    wins: int
    losses: int
    ties: int


@dataclass(frozen=True)
class TotalsAccumulator:
    league_id: int
    filter: Filter
    calendar: Calendar
    best_of: BestOf | None

    @classmethod
    def of(cls, league: League, filter: Filter) -> "TotalsAccumulator":
        """With only the seasons that bear on the filter, so that editing another costs nothing."""
        span, terms = filter.span, Calendar.of(league).terms
        calendar = Calendar(tuple(term for term in terms if span.overlaps(term.start, term.end)))
        return cls(league.id, filter, calendar, _best_of(league, filter))

    @property
    def depends_on(self) -> tuple[object, ...]:
        terms = [(t.start.timestamp(), t.end.timestamp(), t.points) for t in self.calendar.terms]
        return "standings", FORMAT, RATED_BY, terms, self.best_of

    def empty(self) -> Totals:
        return Totals(best_of=self.best_of)

    def decode(self, stored: bytes) -> Totals:
        return decode(stored, type=Totals)

    def resume(self, settled: Totals, kept_at: int, revision: int) -> bool:
        if not settled.last or is_rewritten(self.league_id, self.filter, settled.last, kept_at):
            return False
        reviews = late_reviews(self.league_id, self.filter, settled.last, kept_at, revision)
        for player_id, review in reviews:
            settled.record_of(player_id).reviews.add(review)
        return True

    def results_missing_from(self, total: Totals, revision: int) -> Iterator[Result]:
        matches = played_after(total.last, self.filter.counted(self.league_id))
        return with_pauses(chain.from_iterable(results_of(matches, self.league_id, revision)))

    def add(self, total: Totals, result: Result) -> None:
        total.add(result, self.calendar)


#: Apart, so that a run of custom filters cannot push out the tables that everybody reads.
TABLES, CUSTOM_TABLES = Memos[list[Standing]](kept=48), Memos[list[Standing]](kept=16)


def standings_of(
    league: League, filter: Filter = EVERYTHING, is_member: bool = True
) -> list[Standing]:
    """Of those with a match, a walkover or an adjustment. `is_member` holds for organisers too."""
    minimum = filter.season.minimum_matches if filter.season else 0
    tie_breaks = tuple(filter.season.tie_breaks if filter.season else usual_tie_breaks())

    def table(version: Version) -> list[Standing]:
        accumulator = TotalsAccumulator.of(league, filter)
        totals = cached(accumulator, version.revision)
        _complete(totals, league, filter, accumulator.calendar)
        roster = roster_of(league, is_member)
        records = [totals.records[id] for id in with_pauses(roster) if id in totals.records]
        rows = with_pauses(ranked(records, minimum, tie_breaks))
        return [_standing(row, roster[row.record.player_id]) for row in rows]

    reader = is_member, league.shows_roster_names
    scoring = minimum, tie_breaks, _best_of(league, filter)
    key = league.id, league.time_zone, filter.key, scoring, reader
    tables = CUSTOM_TABLES if filter.is_custom else TABLES
    return list(tables.get(key, lambda: version_of(league.id), table))


def head_to_head(
    league: League, filter: Filter = EVERYTHING, among: Iterable[UUID] | None = None
) -> dict[tuple[UUID, UUID], Meetings]:
    """For each two who have met, of the players `among` or of all."""
    records = cached(TotalsAccumulator.of(league, filter)).records
    chosen = records if among is None else records.keys() & set(among)
    by_number = {records[id].number: records[id] for id in chosen}
    meetings = {}
    for one in with_pauses(by_number.values()):
        for number in one.met.keys() & by_number.keys():
            other = by_number[number]
            meetings[one.player_id, other.player_id] = Meetings(*one.against(other))
    return meetings


def _best_of(league: League, filter: Filter) -> BestOf | None:
    season = filter.season
    return BestOf.of(season.best_matches, season.best_nights, league.time_zone) if season else None


def _complete(totals: Totals, league: League, filter: Filter, calendar: Calendar) -> None:
    """With the points that no result earned, which the cache does not hold."""
    walkovers = walkovers_in(league.id, filter)
    sums = list(filter.adjustments(league).order_by().values_list("player").annotate(Sum("points")))
    give_back_the_connection()
    for player_id, points in with_pauses(sums):
        totals.record_of(player_id).adjusted += int(points * PARTS)
    for each in with_pauses(walkovers):
        totals.add_walkover(each.player_id, each.at, each.tournament, calendar)
    totals.drop_the_worst()


#: Scores a record among those still level with it, who are given by number. More is better.
Metric = Callable[[Record, Mapping[int, Record]], float]


def _lead_among(record: Record, level: Mapping[int, Record]) -> int:
    # Over its opponents, and not over the level, where thousands may never have met.
    return sum(
        record.beat.get(number, 0) - level[number].beat.get(record.number, 0)
        for number in record.met
        if number in level
    )


METRICS: dict[str, Metric] = {
    "points": lambda record, _: record.counted,
    TieBreak.WINS: lambda record, _: record.wins,
    TieBreak.HEAD_TO_HEAD: _lead_among,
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


def _standing(row: Ranked, member: Listed) -> Standing:
    return Standing(
        rank=row.rank,
        player=member.player,
        reference=member.reference,
        matches=row.record.matches,
        wins=row.record.wins,
        points=row.record.points,
        rating=row.record.rating,
        mean_total=row.record.mean_total,
        qualified=row.qualified,
        tie_break=cast(TieBreakName | None, row.tie_break),
        **asdict(row.record.form),
        name=member.name,
        adjustment=row.record.adjusted / PARTS,
        label=member.label,
        rating_mean=row.record.skill.mean,
        rating_deviation=row.record.skill.deviation,
        dropped_points=row.record.dropped_points,
        walkovers=row.record.walkovers,
    )
