"""What a league has played: standings, matches and exports."""

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games.api.leagues.base import LeagueResource, SeasonQuery
from games.api.leagues.leagues import SeasonPageQuery
from games.api.matches import MatchQuery, page_of_matches
from games.leagues.exports.downloads import LeagueExport, league_download
from games.leagues.seasons import matches_of
from games.leagues.standings.table import Standing, standings
from games.snapshots.document import Match
from players.core.api.answers import Reply, reply
from players.core.api.documenting import documented
from players.core.api.paging import Page, page_of_list

A_SPREADSHEET = {(200, "text/csv"): OpenApiResponse(OpenApiTypes.STR, description="Done.")}


class LeagueMatchQuery(SeasonQuery, MatchQuery):
    league = None  # type: ignore[assignment]


class LeagueResults(LeagueResource):
    @documented("listStandings", query=SeasonPageQuery, answer=Page[Standing])
    @action(detail=True, permission_classes=[AllowAny])
    def standings(self, request: Request, slug: str) -> Reply:
        """Read a league's standings

        Best first, with a row for each member who has finished a ranked match.
        """
        query = self.query(SeasonPageQuery)
        visit = self.visit(query)
        table = standings(visit.league, visit.season, visit.inside)
        return reply(page_of_list(request, query, table))

    @documented("listLeagueMatches", query=LeagueMatchQuery, answer=Page[Match])
    @action(detail=True, permission_classes=[AllowAny])
    def matches(self, request: Request, slug: str) -> Reply:
        """List a league's matches

        Newest first. Only members see those of Three Man.
        """
        query = self.query(LeagueMatchQuery)
        visit = self.visit(query)
        matches = matches_of(visit.league, visit.season, visit.inside)
        return reply(page_of_matches(request, query, matches))

    @documented("exportLeague", query=SeasonQuery, answer=LeagueExport)
    @action(detail=True, permission_classes=[AllowAny])
    def export(self, request: Request, slug: str) -> StreamingHttpResponse:
        """Export a league

        `GET /schemas/league-export` has its JSON Schema. Only members get Three Man matches.
        """
        return self._download("json")

    @extend_schema("exportStandings", parameters=[SeasonQuery], responses=A_SPREADSHEET)
    @action(detail=True, url_path=r"standings\.csv", permission_classes=[AllowAny])
    def standings_csv(self, request: Request, slug: str) -> StreamingHttpResponse:
        """Export a league's standings as CSV"""
        return self._download("standings")

    @extend_schema("exportResults", parameters=[SeasonQuery], responses=A_SPREADSHEET)
    @action(detail=True, url_path=r"results\.csv", permission_classes=[AllowAny])
    def results_csv(self, request: Request, slug: str) -> StreamingHttpResponse:
        """Export a league's results as CSV

        A row for each seat of each finished match of Threes.
        """
        return self._download("results")

    def _download(self, kind: str) -> StreamingHttpResponse:
        visit = self.visit(self.query(SeasonQuery))
        return league_download(visit.league, visit.season, kind, visit.inside)
