"""A league or a season to take away: as JSON, or its standings or results as CSV."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from msgspec import Struct

from games import models
from games.leagues.documents import LeagueFacts, Member, Season
from games.leagues.exports import csv_rows
from games.leagues.exports.csv_writing import BOM, csv_lines
from games.leagues.seasons import RANKED_GAMES, matches_of
from games.leagues.standings.points import Calendar
from games.leagues.standings.results import in_order_of_play, results_of
from games.leagues.standings.table import Standing, standings
from games.stats.downloads import download
from games.stats.exports import MatchExport, json_with_matches
from games.strategy.pausing import with_pauses

CSV = "text/csv; charset=utf-8"
#: For each kind, the end of its file's name, and its content type.
EXPORTS = {
    "json": (".json", "application/json"),
    "standings": ("-standings.csv", CSV),
    "results": ("-results.csv", CSV),
}


class LeagueExport(Struct, frozen=True):
    """A league, or the `season` named, with every match that is over, in the order of play.

    `trey verify` checks all its matches. Ignore fields that you do not know.
    """

    format: int
    league: LeagueFacts
    season: str | None
    seasons: list[Season]
    members: list[Member]
    standings: list[Standing]
    matches: list[MatchExport]


@dataclass(frozen=True)
class Export:
    league: models.League
    season: models.Season | None
    kind: str
    #: For members and organisers, who also get Three Man matches and references.
    inside: bool = True

    def matches(self) -> QuerySet[models.Match]:
        matches = matches_of(self.league, self.season, self.inside)
        if self.kind == "json":
            # A running match has no secret to be verified by.
            return matches.exclude(finished_at=None)
        return matches.filter(status=models.Match.Status.FINISHED, game__in=RANKED_GAMES)

    def pieces(self, on_read: Callable[[int], object] = bool) -> Iterator[bytes]:
        """`on_read` is told of each batch of matches, by its size."""
        if self.kind == "standings":
            return self._standings()
        return with_pauses(self._json(on_read) if self.kind == "json" else self._results(on_read))

    def _json(self, on_read: Callable[[int], object]) -> Iterator[bytes]:
        def match_ids() -> Iterator[UUID]:
            for batch in in_order_of_play(self.matches()):
                yield from batch
                on_read(len(batch))

        members = self.league.memberships.admitted().select_related("player").order_by("id")
        head = {
            "league": LeagueFacts.of(self.league),
            "season": self.season and self.season.slug,
            "seasons": [Season.of(season) for season in self.league.seasons.all()],
            "members": [Member.of(member, self.inside) for member in members],
            "standings": standings(self.league, self.season, self.inside),
        }
        return json_with_matches(head, match_ids())

    def _standings(self) -> Iterator[bytes]:
        rows = map(csv_rows.standings_row, standings(self.league, self.season, self.inside))
        return iter([BOM + csv_lines([csv_rows.STANDINGS_COLUMNS, *rows])])

    def _results(self, on_read: Callable[[int], object]) -> Iterator[bytes]:
        yield BOM + csv_lines([csv_rows.RESULTS_COLUMNS])
        calendar, zone = Calendar.of(self.league), self.league.zone
        for batch in results_of(self.matches()):
            results = with_pauses(batch)
            yield csv_lines(
                row for each in results for row in csv_rows.results_rows(each, calendar, zone)
            )
            on_read(len(batch))


def league_download(
    league: models.League, season: models.Season | None, kind: str, inside: bool = True
) -> StreamingHttpResponse:
    ending, content_type = EXPORTS[kind]
    name = f"{league.slug}-{season.slug}" if season else league.slug
    return download(Export(league, season, kind, inside).pieces(), name + ending, content_type)
