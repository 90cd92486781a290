"""What has happened in a match."""

from collections.abc import Sequence

from django.http import HttpResponseBase
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games.api.base import MatchResource
from games.matches.event_log import Logged, log_of
from games.models import Event, Round
from games.narration.documents import document_of, narrated_events
from games.stats.exports import MatchExport, export_response
from games.stats.registry import GAME_STATS
from games.stats.sheets import score_sheet
from players.core.api.answers import Reply, reply
from players.core.api.openapi import EXTRA_COMPONENTS, documented, page_named, schema_of
from players.core.api.pages import PageQuery, page_of

EXTRA_COMPONENTS["Round"] = {"anyOf": [schema_of(each.round_type) for each in GAME_STATS.values()]}


class EventQuery(PageQuery):
    after = serializers.IntegerField(min_value=0, default=0, help_text="An event's `number`.")


class History(MatchResource):
    @documented("listEvents", query=EventQuery, answer=page_named("Event"))
    @action(detail=True, permission_classes=[AllowAny])
    def events(self, request: Request, id: str) -> Reply:
        """List a match's events, oldest first"""
        query, snapshot = self.query(EventQuery), self.snapshot()

        def shown(rows: Sequence[Event]) -> list[Logged]:
            log = [
                {"number": row.number, "type": row.type, "at": row.at, **row.data} for row in rows
            ]
            return narrated_events(document_of(snapshot), log) if self.narrates else log

        log = log_of(snapshot.match.id, query["after"], snapshot.match.version)
        return reply(page_of(request, query, log, ("number",), shown))

    @documented("listRounds", query=PageQuery, answer=page_named("Round"))
    @action(detail=True, permission_classes=[AllowAny])
    def rounds(self, request: Request, id: str) -> Reply:
        """Read the score sheet

        Each round with its turns, rolls and outcome. Moves that were taken back are left out.
        """
        query, snapshot = self.query(PageQuery), self.snapshot()
        rounds = Round.objects.filter(match=snapshot.match.id)
        return reply(
            page_of(request, query, rounds, ("number",), lambda rows: score_sheet(snapshot, rows))
        )

    @documented("exportMatch", answer=MatchExport)
    @action(detail=True, permission_classes=[AllowAny])
    def export(self, request: Request, id: str) -> HttpResponseBase:
        """Export a match"""
        return export_response(self.snapshot())
