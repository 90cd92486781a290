"""Bonuses and penalties."""

from decimal import Decimal
from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from games.api.leagues.base import LeagueResource, member_at
from games.leagues.access import Visit
from games.leagues.adjustments import add_adjustment, delete_adjustment
from games.leagues.documents import Adjustment, shown_to
from games.leagues.filters import PlayerQuery, SpanQuery
from games.models.correction import LONGEST_REASON
from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.base import id_in_path, token_except_for
from players.core.api.fields import Body, Day, Id, Text
from players.core.api.openapi import documented
from players.core.api.pages import Page, PageQuery, page_of
from players.core.problems import NotFound


@extend_schema_field({"type": "number"})
class Points(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Decimal:
        if type(data) not in (int, float):
            raise ValidationError("Give a number.")
        return Decimal(str(data))


class NewAdjustment(Body):
    player = Id()
    points = Points(help_text="To two decimals. A penalty is negative.")
    on = Day(help_text="The day, which decides its season.")
    reason = Text(max_length=LONGEST_REASON, help_text="The league's members see it.")


class AdjustmentQuery(SpanQuery, PlayerQuery, PageQuery):
    pass


class Adjustments(LeagueResource):
    lookup_field = "id"
    permission_classes = [token_except_for("list")]

    @documented("listAdjustments", query=AdjustmentQuery, answer=Page[Adjustment])
    def list(self, request: Request, slug: str) -> Reply:
        """List a league's bonuses and penalties

        The one given last comes first.
        """
        query, visit = self.query(AdjustmentQuery), self.visit()
        rows = self.filter_in(query, visit.league).adjustments(visit.league)
        order = ("-created_at", "-id")
        return reply(page_of(request, query, rows, order, lambda page: shown_to(page, visit)))

    @documented("createAdjustment", body=NewAdjustment, answer=Adjustment, status=201)
    @idempotent
    def create(self, request: Request, slug: str) -> Reply:
        """Give a bonus or a penalty

        For a manager.
        """
        league, body = self.managed(), self.body(NewAdjustment)
        member = member_at(league, body["player"], "player")
        made = add_adjustment(member, body["points"], body["on"], body["reason"], self.actor)
        return reply(shown_to([made], Visit(league, is_member=True))[0], 201)

    @documented("deleteAdjustment", status=204)
    def destroy(self, request: Request, slug: str, id: str) -> HttpResponse:
        """Take back a bonus or a penalty

        For a manager.
        """
        found = self.managed().adjustments.filter(id=id_in_path(id, "adjustment")).first()
        if found is None:
            raise NotFound("This league has no such adjustment. It may have been taken back.")
        delete_adjustment(found, self.actor)
        return HttpResponse(status=204)
