"""A league to take away: whole, or its standings, results, statistics or turns."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils.text import slugify

from games.leagues.exports.csv_files import results_csv, standings_csv
from games.leagues.exports.turns import as_csv, as_json_lines, turns_of, with_turns
from games.leagues.exports.whole_league import WholeLeague
from games.leagues.filters import EVERYTHING, Filter
from games.leagues.standings.roster import roster_of
from games.leagues.standings.table import standings_of
from games.leagues.statistics.documents import statistics_json
from games.models import League, Match
from games.rules.registry import RANKED_GAMES
from games.stats.downloads import digest_tag, download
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
TURN_WRITERS = {"turns.jsonl": as_json_lines, "turns.csv": as_csv}


@dataclass(frozen=True)
class Export:
    league: League
    kind: str
    filter: Filter = EVERYTHING
    #: Members and organisers also get Three Man matches and references.
    is_member: bool = True
    #: For "json": only the matches that have changed since the league's change of this number.
    after: int | None = None
    changed_tournaments: bool = False

    def matches(self) -> QuerySet[Match]:
        if self.kind == "json":
            return self._whole.matches()
        if self.kind == "results":
            with_places = self.league.matches.filter(game__in=RANKED_GAMES)
            return self.filter.narrow(with_places.filter(status=Match.Status.FINISHED))
        counted = self.filter.counted(self.league.id)
        return with_turns(counted) if self.kind in TURN_WRITERS else counted

    def pieces(self, on_read: Callable[[int], object] = bool) -> Iterator[bytes]:
        """`on_read` is told of each batch of matches, by its size."""
        league, filter, is_member = self.league, self.filter, self.is_member
        match self.kind:
            case "json":
                return self._whole.capture().pieces(on_read)
            case "standings":
                return iter([standings_csv(standings_of(league, filter, is_member))])
            case "results":
                return with_pauses(results_csv(league, self.matches(), is_member, on_read))
            case "stats":
                return iter([statistics_json(league, filter, is_member).body])
        names = {id: member.name for id, member in roster_of(league, is_member).items()}
        return TURN_WRITERS[self.kind](turns_of(self.matches(), filter.player_id, names, on_read))

    def response(self) -> StreamingHttpResponse:
        """The response has an ETag where one can be had without writing the whole file."""
        ending, content_type = EXPORTS[self.kind]
        etag = None
        if self.kind == "json":
            capture = self._whole.capture()
            pieces, etag = capture.pieces(), capture.etag()
        elif self.kind in ("standings", "stats"):
            whole = b"".join(self.pieces())
            pieces, etag = iter([whole]), digest_tag(whole)
        else:
            pieces = self.pieces()
        response = download(pieces, self._name() + ending, content_type)
        if etag:
            response["ETag"] = etag
        return response

    def _name(self) -> str:
        named = self.league, self.filter.season, self.filter.variant
        parts = [each.slug for each in named if each]
        if self.filter.tournament:
            parts.append(slugify(self.filter.tournament.name) or "tournament")
        return "-".join(parts)

    @property
    def _whole(self) -> WholeLeague:
        return WholeLeague(
            self.league, self.filter, self.is_member, self.after, self.changed_tournaments
        )
