"""A league's table: for a season, for all time, or for a window of either."""

from collections.abc import Iterable
from datetime import datetime, time
from typing import Literal, cast
from uuid import UUID

from django.db.models import Sum
from msgspec import Struct
from msgspec.structs import asdict

from games.leagues.standings.cache import cached_totals
from games.leagues.standings.memo import Memos
from games.leagues.standings.ranking import Ranked, ranked
from games.leagues.standings.records import Totals
from games.leagues.standings.revisions import Version, version_of
from games.leagues.standings.roster import Listed, roster_of
from games.leagues.standings.scope import Scope
from games.leagues.standings.window import ALL_TIME, Window
from games.models import League, Season
from games.models.season import usual_tie_breaks
from games.stats.season_points import PARTS
from players.api.shapes import Player
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses

History = dict[UUID, list[tuple[datetime, float]]]
TieBreakName = Literal["wins", "head_to_head", "mean_total", "rating"]


class Standing(Struct, frozen=True):
    """A member's row, over the ranked matches that are finished and not voided.

    `tie_break` is what placed it among those level on points, or null. Rows that nothing
    separates share a `rank`. A row short of the season's minimum of matches is not `qualified`,
    and comes after all that are. `reference` is null to outsiders. `accuracy`, `luck` and
    `luck_points` are as in a player's statistics. `name` is what the league calls the member.
    `points` includes `adjustment`, the sum of their bonuses and penalties. `label` is `name`, with
    a number or a reference after it if another member has the same.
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


class Meetings(Struct, frozen=True):
    """The matches in which one player placed above, below and level with another."""

    wins: int
    losses: int
    ties: int


#: Apart, so that a run of new windows cannot push out the tables that everybody reads.
TABLES, WINDOWS = Memos[list[Standing]](kept=48), Memos[list[Standing]](kept=16)


def standings(
    league: League, season: Season | None = None, inside: bool = True, *, window: Window = ALL_TIME
) -> list[Standing]:
    """Of those who have played or have an adjustment. `inside` is for members and organisers."""
    minimum = season.minimum_matches if season else 0
    tie_breaks = tuple(season.tie_breaks if season else usual_tie_breaks())

    def table(version: Version) -> list[Standing]:
        scope = Scope.of(league, season, window)
        totals = cached_totals(scope, version.revision)
        _adjust(totals, league, scope.span)
        roster = roster_of(league, inside)
        records = [totals.records[id] for id in with_pauses(roster) if id in totals.records]
        rows = with_pauses(ranked(records, minimum, tie_breaks))
        return [_standing(row, roster[row.record.player_id]) for row in rows]

    span, reader = window.within(season), (inside, league.shows_roster_names)
    key = (league.id, league.time_zone, span.since, span.until, minimum, tie_breaks, reader)
    memos = TABLES if window == ALL_TIME else WINDOWS
    return list(memos.get(key, lambda: version_of(league.id), table))


def rating_history(
    league: League, season: Season | None = None, *, window: Window = ALL_TIME
) -> History:
    """Each player's rating after each of their matches."""
    totals = cached_totals(Scope.of(league, season, window, with_history=True))
    return {id: record.history for id, record in totals.records.items()}


def head_to_head(
    league: League,
    season: Season | None = None,
    *,
    window: Window = ALL_TIME,
    among: Iterable[UUID] | None = None,
) -> dict[tuple[UUID, UUID], Meetings]:
    """For each two who have met, of the players `among` or of all."""
    records = cached_totals(Scope.of(league, season, window)).records
    chosen = records if among is None else records.keys() & set(among)
    by_number = {records[id].number: records[id] for id in chosen}
    meetings = {}
    for one in with_pauses(by_number.values()):
        for number in one.met.keys() & by_number.keys():
            other = by_number[number]
            meetings[one.player_id, other.player_id] = Meetings(*one.against(other))
    return meetings


def _adjust(totals: Totals, league: League, span: Window) -> None:
    """An adjustment counts at the midnight that begins its day."""
    sums = league.adjustments.order_by().values_list("player", "on").annotate(Sum("points"))
    rows, zone = list(sums), league.zone
    give_back_the_connection()
    for player_id, day, points in with_pauses(rows):
        if datetime.combine(day, time(), zone) in span:
            totals.record_of(player_id).adjusted += int(points * PARTS)


def _standing(row: Ranked, member: Listed) -> Standing:
    return Standing(
        rank=row.rank,
        player=member.player,
        reference=member.reference,
        matches=row.record.matches,
        wins=row.record.wins,
        points=round(row.record.points, 2) + 0.0,
        rating=row.record.rating,
        mean_total=row.record.mean_total,
        qualified=row.qualified,
        tie_break=cast(TieBreakName | None, row.tie_break),
        **asdict(row.record.form),
        name=member.name,
        adjustment=row.record.adjusted / PARTS,
        label=member.label,
    )
