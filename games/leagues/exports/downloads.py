"""A league or a season to take away: as JSON, or its standings or results as CSV."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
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
from games.leagues.standings.roster import roster_of
from games.leagues.standings.table import Standing, standings
from games.leagues.standings.window import ALL_TIME, Window
from games.stats.batches import each_by_id
from games.stats.downloads import download
from games.stats.etags import digest_tag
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

    With a season, `since` or `until`, `members` are those who had a seat or an adjustment then.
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
    window: Window = ALL_TIME

    def matches(self) -> QuerySet[models.Match]:
        matches = self.window.narrow(matches_of(self.league, self.season, self.inside))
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

        table = self._table()
        head = {
            "league": LeagueFacts.of(self.league),
            "season": self.season and self.season.slug,
            "seasons": [Season.of(season) for season in self.league.seasons.all()],
            "members": [Member.of(member, self.inside) for member in self._members(table)],
            "standings": table,
        }
        return json_with_matches(head, match_ids())

    def _table(self) -> list[Standing]:
        return standings(self.league, self.season, self.inside, window=self.window)

    def _members(self, table: list[Standing]) -> Iterator[models.Membership]:
        """Of a season or a window, only those who had a seat or an adjustment in it."""
        members = each_by_id(self.league.memberships.listed().select_related("player"))
        if self.season is None and self.window == ALL_TIME:
            return members
        seats = models.Seat.objects.filter(match__in=self.matches())
        players = {*seats.values_list("player", flat=True).distinct()}
        players.update(row.player.id for row in table)
        return (member for member in members if member.player_id in players)

    def _standings(self) -> Iterator[bytes]:
        rows = map(csv_rows.standings_row, with_pauses(self._table()))
        return iter([BOM + csv_lines(chain([csv_rows.STANDINGS_COLUMNS], rows))])

    def _results(self, on_read: Callable[[int], object]) -> Iterator[bytes]:
        yield BOM + csv_lines([csv_rows.RESULTS_COLUMNS])
        calendar, zone = Calendar.of(self.league), self.league.zone
        roster = roster_of(self.league, self.inside)
        for batch in results_of(self.matches()):
            rows = (csv_rows.results_rows(each, calendar, zone, roster) for each in batch)
            yield csv_lines(chain.from_iterable(with_pauses(rows)))
            on_read(len(batch))


def league_download(
    league: models.League,
    season: models.Season | None,
    kind: str,
    inside: bool = True,
    *,
    window: Window = ALL_TIME,
) -> StreamingHttpResponse:
    ending, content_type = EXPORTS[kind]
    name = f"{league.slug}-{season.slug}" if season else league.slug
    pieces = Export(league, season, kind, inside, window).pieces()
    if kind != "standings":
        return download(pieces, name + ending, content_type)
    sheet = b"".join(pieces)
    response = download([sheet], name + ending, content_type)
    response["ETag"] = digest_tag(sheet)
    return response
