"""Variants and their rule sheets. Variants are edited in the admin."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games import models
from games.api.new_match import Options
from games.api.rules import ByGameQuery, RuleSheet
from games.leagues.access import visible_variants
from games.matches.documents import AnyRules, GameKey
from games.matches.problems import refusal_of
from games.rules.options import InvalidRules
from games.rules.registry import GAMES
from players.core.api.answers import Reply, reply
from players.core.api.base import Resource, slug_in_path
from players.core.api.fields import Body
from players.core.api.openapi import documented
from players.core.api.pages import Page, page_of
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


class PreviewBody(Body):
    game = serializers.ChoiceField(list(GAMES))
    rules = Options(required=False, help_text="Options that override the game's defaults.")


class Variants(Resource):
    lookup_field = "slug"
    permission_classes = [AllowAny]

    @documented("listVariants", query=ByGameQuery, answer=Page[Variant])
    def list(self, request: Request) -> Reply:
        """List the variants in use"""
        query = self.query(ByGameQuery)
        variants = self._readable().filter(retired=False)
        if "game" in query:
            variants = variants.filter(game=query["game"])
        return reply(
            page_of(request, query, variants, ("slug",), lambda rows: [*map(Variant.of, rows)])
        )

    @documented("getVariant", answer=Variant)
    def retrieve(self, request: Request, slug: str) -> Reply:
        """Read a variant"""
        return reply(Variant.of(self._variant(slug)))

    @documented("getVariantRules", answer=RuleSheet)
    @action(detail=True)
    def rules(self, request: Request, slug: str) -> Reply:
        """Read a variant's rules in plain sentences"""
        variant = self._variant(slug)
        return reply(RuleSheet.of(variant.name, variant.game, variant.parsed_rules()))

    @documented("previewVariant", body=PreviewBody, answer=RuleSheet)
    @action(detail=False, methods=["post"])
    def preview(self, request: Request) -> Reply:
        """Put any rules in plain sentences

        Nothing is stored. Impossible rules get the 422 that a match would.
        """
        body = self.body(PreviewBody)
        game = GAMES[body["game"]]
        try:
            rules = game.rules_type.parse(body.get("rules", {}))
        except InvalidRules as invalid:
            raise refusal_of(invalid) from None
        return reply(RuleSheet.of(game.name, game.key, rules))

    @extend_schema(exclude=True)
    @preview.mapping.get
    def variant_named_preview(self, request: Request) -> Reply:
        return self.retrieve(request, "preview")

    def _variant(self, slug: str) -> models.Variant:
        if variant := self._readable().filter(slug=slug_in_path(slug, "variant")).first():
            return variant
        raise NotFound("There is no such variant. GET /variants lists them.")

    def _readable(self) -> QuerySet[models.Variant]:
        return visible_variants(self.viewer_id).select_related("league")
