"""A league's statistics, and turns as flat rows: a league's, or one's own."""

from typing import Any

from django.http import HttpResponseBase
from django.utils.cache import get_conditional_response
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games.api.leagues.base import LeagueResource, season_in
from games.api.leagues.dates import WindowQuery, span_in
from games.api.leagues.standings import A_SPREADSHEET, UNCHANGED
from games.api.matches import IF_NONE_MATCH
from games.leagues.exports.downloads import EXPORTS, JSON_LINES, Export
from games.leagues.exports.turn_files import as_csv, as_json_lines, in_seasons_called, own_turns
from games.leagues.standings.window import Window
from games.leagues.statistics.coverage import Coverage, tournament_with, variant_named
from games.leagues.statistics.document import LeagueStats, statistics_json
from games.leagues.statistics.member import MemberStats, member_stats
from games.models import League, Match
from games.stats.downloads import download, tagged
from games.stats.threes.turn_rows import TurnRow
from players.core.api.answers import Answer, Reply, reply
from players.core.api.base import Resource, id_in_path
from players.core.api.fields import Id, Slug
from players.core.api.openapi import documented, schema_of

ROWS = {(200, JSON_LINES): OpenApiResponse(schema_of(TurnRow), description="One on each line.")}
PLAYER = OpenApiParameter("player", OpenApiTypes.UUID, OpenApiParameter.PATH)


class CoverageQuery(WindowQuery):
    tournament = Id(required=False, help_text="Only its matches, even if they are friendlies.")
    variant = Slug(required=False)


class LeagueStatistics(LeagueResource):
    permission_classes = [AllowAny]

    @documented(
        "getLeagueStats",
        query=CoverageQuery,
        answer=LeagueStats,
        headers=[IF_NONE_MATCH],
        also=UNCHANGED,
    )
    @action(detail=True)
    def stats(self, request: Request, slug: str) -> HttpResponseBase:
        """Read a league's statistics

        Over the matches that its standings cover. `GET /schemas/league-stats` has the JSON Schema.
        """
        body, etag = statistics_json(*self._asked_for())
        answer = Reply(Answer(200, body, etag))
        return get_conditional_response(request, etag, response=answer) or answer

    @documented(
        "getMemberStats",
        query=CoverageQuery,
        answer=MemberStats,
        headers=[PLAYER, IF_NONE_MATCH],
        also=UNCHANGED,
    )
    @action(detail=True, url_path=r"members/(?P<player>[^/]+)/stats")
    def member_stats(self, request: Request, slug: str, player: str) -> HttpResponseBase:
        """Read a member's statistics

        Their part of the league's, with their form, their rivals and perfect play's totals.
        """
        coverage, inside = self._asked_for()
        return tagged(request, reply(member_stats(coverage, id_in_path(player, "member"), inside)))

    @documented("exportTurns", query=CoverageQuery, content=ROWS)
    @action(detail=True, url_path=r"turns\.jsonl")
    def turns_jsonl(self, request: Request, slug: str) -> HttpResponseBase:
        """Export a league's turns as JSON Lines

        Those of the matches that its standings cover, in the order of play.
        """
        return self._turns("turns.jsonl")

    @documented("exportTurnsCsv", query=CoverageQuery, content=A_SPREADSHEET)
    @action(detail=True, url_path=r"turns\.csv")
    def turns_csv(self, request: Request, slug: str) -> HttpResponseBase:
        """Export a league's turns as CSV"""
        return self._turns("turns.csv")

    def _turns(self, kind: str) -> HttpResponseBase:
        return Export.of(kind, *self._asked_for()).response()

    def _asked_for(self) -> tuple[Coverage, bool]:
        query, visit = self.query(CoverageQuery), self.visit()
        league = visit.league
        return Coverage(
            league,
            season_in(query, league),
            Window(*span_in(query, league), charge=lambda: self.spend("windows")),
            tournament_with(league, query["tournament"]) if "tournament" in query else None,
            variant_named(league, query["variant"]) if "variant" in query else None,
        ), visit.inside


class OwnTurns(Resource):
    @documented("exportMyTurns", query=CoverageQuery, content=ROWS)
    @action(detail=False, url_path=r"turns\.jsonl")
    def turns_jsonl(self, request: Request) -> HttpResponseBase:
        """Export your turns as JSON Lines

        Your own seat's, in all your finished matches of Threes, whether or not they count in a
        league. A bare day in `since` or `until` is by UTC.
        """
        return self._download("turns.jsonl")

    @documented("exportMyTurnsCsv", query=CoverageQuery, content=A_SPREADSHEET)
    @action(detail=False, url_path=r"turns\.csv")
    def turns_csv(self, request: Request) -> HttpResponseBase:
        """Export your turns as CSV"""
        return self._download("turns.csv")

    def _download(self, kind: str) -> HttpResponseBase:
        query: dict[str, Any] = self.query(CoverageQuery)
        matches = Window(*span_in(query, League(time_zone="UTC"))).narrow(Match.objects.all())
        if "season" in query:
            matches = matches.filter(in_seasons_called(query["season"], self.caller.id))
        if "tournament" in query:
            matches = matches.filter(tournament=query["tournament"])
        if "variant" in query:
            matches = matches.filter(variant__slug=query["variant"])
        ending, content_type = EXPORTS[kind]
        write = as_csv if kind == "turns.csv" else as_json_lines
        return download(write(own_turns(self.caller.id, matches)), f"trey{ending}", content_type)
