"""What a league has played: standings, matches and exports."""

from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games.api.leagues.base import LeagueResource, SeasonQuery, season_in
from games.api.leagues.dates import WindowQuery, span_in
from games.api.matches import IF_NONE_MATCH, MatchQuery, page_of_matches
from games.leagues.exports.downloads import league_download
from games.leagues.exports.whole_league import LeagueExport
from games.leagues.seasons import matches_of
from games.leagues.standings.table import Standing, standings
from games.leagues.standings.window import Window
from games.matches.documents import Match
from games.models import League
from games.stats.downloads import tagged
from players.core.api.answers import Reply, reply
from players.core.api.openapi import documented
from players.core.api.pages import Count, Page, PageQuery, page_of_list, read_cursor

UNCHANGED = {304: OpenApiResponse(description="They have not changed.")}
A_SPREADSHEET = {(200, "text/csv"): OpenApiResponse(OpenApiTypes.STR, description="Done.")}


class LeagueMatchQuery(SeasonQuery, MatchQuery):
    league = None  # type: ignore[assignment]


class ExportQuery(WindowQuery):
    after = serializers.IntegerField(
        min_value=0,
        max_value=2**53,
        required=False,
        help_text="The `last_change` of your copy. Then `matches` has only those changed since.",
    )


class StandingsQuery(WindowQuery, PageQuery):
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
        adjustment. Ratings start afresh at `since`.
        """
        query, visit = self.query(StandingsQuery), self.visit()
        season, window = season_in(query, visit.league), self._window(query, visit.league)
        if "cursor" in query:
            # A bad one is refused before the work, not after it.
            read_cursor(query["cursor"], [Count])
        table = standings(visit.league, season, visit.inside, window=window)
        return tagged(request, reply(page_of_list(request, query, table)))

    @documented("listLeagueMatches", query=LeagueMatchQuery, answer=Page[Match])
    @action(detail=True)
    def matches(self, request: Request, slug: str) -> Reply:
        """List a league's matches

        Newest first. Only members see those of Three Man.
        """
        query, visit = self.query(LeagueMatchQuery), self.visit()
        matches = matches_of(visit.league, season_in(query, visit.league), visit.inside)
        return reply(page_of_matches(request, query, matches))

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
        return self._download("json", self.query(ExportQuery).get("after"))

    @documented(
        "exportStandings",
        query=WindowQuery,
        headers=[IF_NONE_MATCH],
        content=A_SPREADSHEET | UNCHANGED,
    )
    @action(detail=True, url_path=r"standings\.csv")
    def standings_csv(self, request: Request, slug: str) -> HttpResponseBase:
        """Export a league's standings as CSV"""
        return self._download("standings")

    @documented("exportResults", query=WindowQuery, content=A_SPREADSHEET)
    @action(detail=True, url_path=r"results\.csv")
    def results_csv(self, request: Request, slug: str) -> HttpResponseBase:
        """Export a league's results as CSV

        A row for each seat of each finished match of Threes.
        """
        return self._download("results")

    def _download(self, kind: str, after: int | None = None) -> HttpResponseBase:
        query, visit = self.query(WindowQuery), self.visit()
        season, window = season_in(query, visit.league), self._window(query, visit.league)
        download = league_download(
            visit.league, season, kind, visit.inside, window=window, after=after
        )
        return tagged(self.request, download)

    def _window(self, query: dict[str, Any], league: League) -> Window:
        return Window(*span_in(query, league), charge=lambda: self.spend("windows"))
