"""The parts of a league's export that its standings follow from, as any release wrote them."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Any
from uuid import UUID
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
from msgspec import Meta, Struct

from games.leagues.standings.table import TieBreakName
from games.models.adjustment import MOST_POINTS
from games.rules.replay import Mismatch
from games.stats.season_points import Calendar, Term

Moment = Annotated[datetime, Meta(tz=True)]


class ExportedPlayer(Struct):
    id: UUID
    name: str


class ExportedSeat(Struct):
    player: ExportedPlayer | None
    place: int | None


class ExportedMatch(Struct):
    id: UUID
    status: str
    ranked: bool
    voided: bool
    played_at: Moment | None
    created_at: Moment
    seats: list[ExportedSeat]
    events: list[dict[str, Any]]
    variant: str
    # Release 1.0 wrote none of these.
    tournament: UUID | None = None
    season: str | msgspec.UnsetType | None = msgspec.UNSET
    points: list[float] | msgspec.UnsetType | None = msgspec.UNSET


class ExportedSeason(Struct):
    slug: str
    starts_on: date
    ends_on: date
    points: list[Annotated[int, Meta(ge=0, le=2**15)]]
    minimum_matches: int
    tie_breaks: Annotated[list[TieBreakName], Meta(max_length=20)]
    # Releases 1.0 and 1.1 wrote neither of these.
    best_matches: Annotated[int, Meta(ge=1)] | None = None
    best_nights: Annotated[int, Meta(ge=1)] | None = None


class ExportedRow(Struct):
    rank: int
    player: ExportedPlayer
    matches: int
    wins: int
    points: float
    rating: float
    mean_total: float | None
    qualified: bool
    tie_break: str | None
    # Release 1.0 wrote none of these.
    adjustment: float = 0
    name: str | None = None
    label: str | None = None
    # Nor did release 1.1 write these.
    rating_mean: float | msgspec.UnsetType = msgspec.UNSET
    rating_deviation: float | msgspec.UnsetType = msgspec.UNSET
    dropped_points: float = 0
    walkovers: int = 0


class ExportedMember(Struct):
    player: ExportedPlayer
    name: str | None = None


class ExportedAdjustment(Struct):
    player: ExportedPlayer
    points: Annotated[float, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]
    on: date


class ExportedWalkover(Struct):
    player: ExportedPlayer
    at: Moment
    tournament: UUID
    table: UUID
    points: float


class ExportedFacts(Struct):
    time_zone: str


class ExportedLeague(Struct):
    league: ExportedFacts
    season: str | None
    seasons: list[ExportedSeason]
    members: list[ExportedMember]
    standings: list[ExportedRow]
    matches: list[ExportedMatch]
    # Release 1.0 wrote none of these.
    since: Moment | None = None
    until: Moment | None = None
    after: int | None = None
    rated_by: str | None = None
    adjustments: list[ExportedAdjustment] = []
    tournaments: list[Any] = []
    changed_meanwhile: bool = False
    # Nor did release 1.1 write these.
    tournament: UUID | None = None
    variant: str | None = None
    walkovers: list[ExportedWalkover] = []

    def midnight(self, day: date, days_later: int = 0) -> datetime:
        """By the league's clock."""
        try:
            zone = ZoneInfo(self.league.time_zone)
            return datetime.combine(day + timedelta(days_later), time(), zone).astimezone(UTC)
        except (ZoneInfoNotFoundError, ValueError, OverflowError, OSError):
            raise Mismatch(f"There is no day {day} in {self.league.time_zone!r}.") from None

    def calendar(self) -> Calendar:
        return Calendar(tuple(self.term(season) for season in self.seasons))

    def term(self, season: ExportedSeason) -> Term:
        span = self.midnight(season.starts_on), self.midnight(season.ends_on, days_later=1)
        return Term(season.slug, *span, tuple(season.points), season.slug)


def read_league(document: dict[str, Any]) -> ExportedLeague:
    try:
        return msgspec.convert(document, ExportedLeague)
    except msgspec.ValidationError as error:
        raise Mismatch(f"This is not the export of a league: {error}.") from None
