"""A league or a season to take away: whole, or its standings, results, statistics or turns."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils.text import slugify

from games import models
from games.leagues.exports import csv_files
from games.leagues.exports.csv_files import BOM, csv_lines
from games.leagues.exports.turn_files import as_csv, as_json_lines, league_turns
from games.leagues.exports.whole_league import WholeLeague
from games.leagues.seasons import RANKED_GAMES, matches_of
from games.leagues.standings.results import results_of
from games.leagues.standings.roster import roster_of
from games.leagues.standings.table import standings
from games.leagues.standings.window import ALL_TIME, Window
from games.leagues.statistics.coverage import Coverage
from games.leagues.statistics.document import statistics_json
from games.stats.downloads import digest_tag, download
from games.stats.season_points import Calendar
from players.core.pauses import with_pauses

CSV = "text/csv; charset=utf-8"
JSON_LINES = "application/x-ndjson"
#: For each kind, the end of its file's name, and its content type.
EXPORTS = {
    "json": (".json", "application/json"),
    "standings": ("-standings.csv", CSV),
    "results": ("-results.csv", CSV),
    "stats": ("-stats.json", "application/json"),
    "turns.jsonl": ("-turns.jsonl", JSON_LINES),
    "turns.csv": ("-turns.csv", CSV),
}
STATISTICS = ("stats", "turns.jsonl", "turns.csv")


@dataclass(frozen=True)
class Export:
    league: models.League
    season: models.Season | None
    kind: str
    #: For members and organisers, who also get Three Man matches and references.
    inside: bool = True
    window: Window = ALL_TIME
    #: These two narrow only the kinds in `STATISTICS`.
    tournament: models.Tournament | None = None
    variant: models.Variant | None = None
    #: For "json": only the matches that have changed since the league's change of this number.
    after: int | None = None

    @classmethod
    def of(cls, kind: str, covered: Coverage, inside: bool = True) -> "Export":
        narrowed = (covered.window, covered.tournament, covered.variant)
        return cls(covered.league, covered.season, kind, inside, *narrowed)

    def matches(self) -> QuerySet[models.Match]:
        if self.kind == "json":
            return self._whole.matches()
        if self.kind in STATISTICS:
            return self._coverage.matches()
        matches = self.window.narrow(matches_of(self.league, self.season, self.inside))
        return matches.filter(status=models.Match.Status.FINISHED, game__in=RANKED_GAMES)

    def pieces(self, on_read: Callable[[int], object] = bool) -> Iterator[bytes]:
        """`on_read` is told of each batch of matches, by its size."""
        match self.kind:
            case "json":
                return with_pauses(self._whole.opened().pieces(on_read))
            case "standings":
                return self._standings()
            case "results":
                return with_pauses(self._results(on_read))
            case "stats":
                return iter([statistics_json(self._coverage, self.inside).body])
        write = as_csv if self.kind == "turns.csv" else as_json_lines
        return write(league_turns(self._coverage, self.inside, on_read))

    def response(self) -> StreamingHttpResponse:
        """It has an ETag where one can be had without writing the whole file."""
        ending, content_type = EXPORTS[self.kind]
        parts = [each.slug for each in (self.league, self.season, self.variant) if each]
        if self.tournament:
            parts.append(slugify(self.tournament.name) or "tournament")
        etag = None
        if self.kind == "json":
            opened = self._whole.opened()
            pieces, etag = with_pauses(opened.pieces()), opened.etag()
        elif self.kind in ("standings", "stats"):
            whole = b"".join(self.pieces())
            pieces, etag = iter([whole]), digest_tag(whole)
        else:
            pieces = self.pieces()
        response = download(pieces, "-".join(parts) + ending, content_type)
        if etag:
            response["ETag"] = etag
        return response

    @property
    def _whole(self) -> WholeLeague:
        return WholeLeague(self.league, self.season, self.inside, self.window, self.after)

    @property
    def _coverage(self) -> Coverage:
        return Coverage(self.league, self.season, self.window, self.tournament, self.variant)

    def _standings(self) -> Iterator[bytes]:
        table = standings(self.league, self.season, self.inside, window=self.window)
        rows = map(csv_files.standings_row, with_pauses(table))
        return iter([BOM + csv_lines(chain([csv_files.STANDINGS_COLUMNS], rows))])

    def _results(self, on_read: Callable[[int], object]) -> Iterator[bytes]:
        yield BOM + csv_lines([csv_files.RESULTS_COLUMNS])
        calendar, zone = Calendar.of(self.league), self.league.zone
        roster = roster_of(self.league, self.inside)
        for batch in results_of(self.matches()):
            rows = (csv_files.results_rows(each, calendar, zone, roster) for each in batch)
            yield csv_lines(chain.from_iterable(with_pauses(rows)))
            on_read(len(batch))


def league_download(
    league: models.League,
    season: models.Season | None,
    kind: str,
    inside: bool = True,
    *,
    window: Window = ALL_TIME,
    after: int | None = None,
) -> StreamingHttpResponse:
    return Export(league, season, kind, inside, window, after=after).response()
