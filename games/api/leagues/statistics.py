"""A league's statistics, and turns as flat rows: a league's, or one's own."""

from typing import Any

from django.http import HttpResponseBase
from django.utils.cache import get_conditional_response
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games.api.leagues.base import LeagueResource
from games.api.leagues.standings import A_SPREADSHEET, UNCHANGED
from games.api.matches import IF_NONE_MATCH
from games.leagues.exports.downloads import EXPORTS, JSON_LINES, TURN_WRITERS, Export
from games.leagues.exports.turns import TurnRow, turns_of
from games.leagues.filters import AnyLeagueQuery, Filter, FilterQuery, PlayerFilterQuery, narrowed
from games.leagues.statistics.documents import (
    LeagueStats,
    MemberStats,
    member_stats,
    statistics_json,
)
from games.models import League, Match, Membership
from games.stats.downloads import download, tagged
from players.core.api.answers import Answer, Reply, reply
from players.core.api.base import Resource, id_in_path
from players.core.api.openapi import documented, schema_of

ROWS = {(200, JSON_LINES): OpenApiResponse(schema_of(TurnRow), description="One on each line.")}
PLAYER = OpenApiParameter("player", OpenApiTypes.UUID, OpenApiParameter.PATH)


class LeagueStatistics(LeagueResource):
    permission_classes = [AllowAny]

    @documented(
        "getLeagueStats",
        query=FilterQuery,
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
        query=FilterQuery,
        answer=MemberStats,
        headers=[PLAYER, IF_NONE_MATCH],
        also=UNCHANGED,
    )
    @action(detail=True, url_path=r"members/(?P<player>[^/]+)/stats")
    def member_stats(self, request: Request, slug: str, player: str) -> HttpResponseBase:
        """Read a member's statistics

        Their part of the league's, with their form, their rivals and perfect play's totals.
        """
        league, filter, is_member = self._asked_for()
        stats = member_stats(league, filter, id_in_path(player, "member"), is_member)
        return tagged(request, reply(stats))

    @documented("exportTurns", query=PlayerFilterQuery, content=ROWS)
    @action(detail=True, url_path=r"turns\.jsonl")
    def turns_jsonl(self, request: Request, slug: str) -> HttpResponseBase:
        """Export a league's turns as JSON Lines

        Those of the matches that its standings cover, in the order of play.
        """
        return self._turns("turns.jsonl")

    @documented("exportTurnsCsv", query=PlayerFilterQuery, content=A_SPREADSHEET)
    @action(detail=True, url_path=r"turns\.csv")
    def turns_csv(self, request: Request, slug: str) -> HttpResponseBase:
        """Export a league's turns as CSV"""
        return self._turns("turns.csv")

    def _turns(self, kind: str) -> HttpResponseBase:
        league, filter, is_member = self._asked_for()
        return Export(league, kind, filter, is_member).response()

    def _asked_for(self) -> tuple[League, Filter, bool]:
        """A route that does not take `player` has refused it by now."""
        query, visit = self.query(PlayerFilterQuery), self.visit()
        return visit.league, self.filter_in(query, visit.league), visit.is_member


class OwnTurns(Resource):
    @documented("exportMyTurns", query=AnyLeagueQuery, content=ROWS)
    @action(detail=False, url_path=r"turns\.jsonl")
    def turns_jsonl(self, request: Request) -> HttpResponseBase:
        """Export your turns as JSON Lines

        Your own seat's, in all your finished matches of Threes, whether or not they count in a
        league. You may leave out the `league` of a `season` or a `tournament`, unless two of yours
        have such a season.
        """
        return self._download("turns.jsonl")

    @documented("exportMyTurnsCsv", query=AnyLeagueQuery, content=A_SPREADSHEET)
    @action(detail=False, url_path=r"turns\.csv")
    def turns_csv(self, request: Request) -> HttpResponseBase:
        """Export your turns as CSV"""
        return self._download("turns.csv")

    def _download(self, kind: str) -> HttpResponseBase:
        query, me = self.query(AnyLeagueQuery), self.caller.id
        finished = Match.objects.filter(game="threes", status=Match.Status.FINISHED)
        matches = narrowed(finished, {**self._league_meant_by(query), **query, "player": me}, me)
        ending, content_type = EXPORTS[kind]
        return download(
            TURN_WRITERS[kind](turns_of(matches, me, {})), f"trey{ending}", content_type
        )

    def _league_meant_by(self, query: dict[str, Any]) -> dict[str, str]:
        """The `league` of the season or tournament, if just one of the caller's has it."""
        lookups = {"season": "seasons__slug", "tournament": "tournaments"}
        if named := {lookups[name]: query[name] for name in query.keys() & lookups}:
            own = League.objects.filter(id__in=Membership.objects.leagues_of(self.caller.id))
            if len(leagues := own.filter(**named)) == 1:
                return {"league": leagues[0].slug}
        return {}
