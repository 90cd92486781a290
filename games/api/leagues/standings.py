"""What a league has played: standings, matches and exports."""

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games.api.leagues.base import LeagueResource
from games.api.matches import IF_NONE_MATCH, MatchQuery, page_of_matches
from games.leagues.exports.downloads import Export
from games.leagues.exports.whole_league import LeagueExport
from games.leagues.filters import FilterQuery, PlayerFilterQuery
from games.leagues.standings.table import Standing, standings_of
from games.matches.documents import Match
from games.stats.downloads import tagged
from players.core.api.answers import Reply, reply
from players.core.api.openapi import documented
from players.core.api.pages import Count, Page, PageQuery, page_of_list, read_cursor

UNCHANGED = {304: OpenApiResponse(description="They have not changed.")}
A_SPREADSHEET = {(200, "text/csv"): OpenApiResponse(OpenApiTypes.STR, description="Done.")}


class LeagueMatchQuery(PlayerFilterQuery, MatchQuery):
    pass


class ExportQuery(FilterQuery):
    after = serializers.IntegerField(
        min_value=0,
        max_value=2**53,
        required=False,
        help_text="The `last_change` of your copy. Then `matches` has only those changed since.",
    )
    changed_tournaments = serializers.BooleanField(
        default=False, help_text="With `after`, `tournaments` too has only those changed since."
    )


class StandingsQuery(FilterQuery, PageQuery):
    pass


class LeagueResults(LeagueResource):
    permission_classes = [AllowAny]

    @documented(
        "listStandings",
        query=StandingsQuery,
        answer=Page[Standing],
        headers=[IF_NONE_MATCH],
        also=UNCHANGED,
    )
    @action(detail=True)
    def standings(self, request: Request, slug: str) -> HttpResponseBase:
        """Read a league's standings

        Best first, with a row for each member who has finished a ranked match or has an
        adjustment. Ratings are over the matches that fit the filter, and no others. A `tournament`
        or a `variant` has no adjustments, and a tournament's friendlies earn no points.
        """
        query, visit = self.query(StandingsQuery), self.visit()
        filter = self.filter_in(query, visit.league)
        if "cursor" in query:
            # A bad one is refused before the work, not after it.
            read_cursor(query["cursor"], [Count])
        table = standings_of(visit.league, filter, visit.is_member)
        return tagged(request, reply(page_of_list(request, query, table)))

    @documented("listLeagueMatches", query=LeagueMatchQuery, answer=Page[Match])
    @action(detail=True)
    def matches(self, request: Request, slug: str) -> Reply:
        """List a league's matches

        Newest first. Only members see those of Three Man.
        """
        query, visit = self.query(LeagueMatchQuery), self.visit()
        return reply(page_of_matches(request, query, visit.matches(), visit.league))

    @documented(
        "exportLeague",
        query=ExportQuery,
        answer=LeagueExport,
        headers=[IF_NONE_MATCH],
        also=UNCHANGED,
    )
    @action(detail=True)
    def export(self, request: Request, slug: str) -> HttpResponseBase:
        """Export a league

        `GET /schemas/league-export` has its JSON Schema. Only members get Three Man matches.
        """
        query = self.query(ExportQuery)
        return self._download("json", query.get("after"), query["changed_tournaments"])

    @documented(
        "exportStandings",
        query=FilterQuery,
        headers=[IF_NONE_MATCH],
        content=A_SPREADSHEET | UNCHANGED,
    )
    @action(detail=True, url_path=r"standings\.csv")
    def standings_csv(self, request: Request, slug: str) -> HttpResponseBase:
        """Export a league's standings as CSV"""
        return self._download("standings")

    @documented("exportResults", query=FilterQuery, content=A_SPREADSHEET)
    @action(detail=True, url_path=r"results\.csv")
    def results_csv(self, request: Request, slug: str) -> HttpResponseBase:
        """Export a league's results as CSV

        A row for each seat of each finished match of Threes.
        """
        return self._download("results")

    def _download(
        self, kind: str, after: int | None = None, changed_tournaments: bool = False
    ) -> HttpResponseBase:
        query, visit = self.query(FilterQuery), self.visit()
        filter = self.filter_in(query, visit.league)
        export = Export(visit.league, kind, filter, visit.is_member, after, changed_tournaments)
        return tagged(self.request, export.response())
