"""Variants. They are edited in the admin."""

from django.db.models import QuerySet
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request

from games import models
from games.matches.documents import AnyRules, GameKey
from games.rules.registry import GAMES
from players.core.api.answers import Reply, reply
from players.core.api.base import Resource, slug_in_path, token_except_for
from players.core.api.openapi import documented
from players.core.api.pages import Page, PageQuery, page_of
from players.core.problems import NotFound


class Variant(Struct, frozen=True):
    """A game and its house rules, with every option spelled out.

    `league` is the one whose house variant this is. No new match can use a `retired` variant.
    """

    slug: str
    name: str
    game: GameKey
    rules: AnyRules
    min_seats: int
    max_seats: int
    league: str | None
    retired: bool

    @classmethod
    def of(cls, variant: models.Variant) -> "Variant":
        seats = variant.played_as.seats
        return cls(
            slug=variant.slug,
            name=variant.name,
            game=variant.game,
            rules=variant.parsed_rules(),
            min_seats=seats[0],
            max_seats=seats[-1],
            league=variant.league.slug if variant.league else None,
            retired=variant.retired,
        )


class VariantQuery(PageQuery):
    game = serializers.ChoiceField(list(GAMES), required=False)


class Variants(Resource):
    lookup_field = "slug"
    permission_classes = [token_except_for("list", "retrieve")]

    @documented("listVariants", query=VariantQuery, answer=Page[Variant])
    def list(self, request: Request) -> Reply:
        """List the variants in use"""
        query = self.query(VariantQuery)
        variants = self._readable().filter(retired=False)
        if "game" in query:
            variants = variants.filter(game=query["game"])
        return reply(
            page_of(request, query, variants, ("slug",), lambda rows: [*map(Variant.of, rows)])
        )

    @documented("getVariant", answer=Variant)
    def retrieve(self, request: Request, slug: str) -> Reply:
        """Read a variant"""
        if variant := self._readable().filter(slug=slug_in_path(slug, "variant")).first():
            return reply(Variant.of(variant))
        raise NotFound("There is no such variant. GET /variants lists them.")

    def _readable(self) -> QuerySet[models.Variant]:
        return models.Variant.objects.readable_by(self.viewer_id).select_related("league")
