"""A league's seasons."""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from games import models
from games.api.leagues.base import LeagueResource
from games.leagues.documents import Season
from games.leagues.seasons import create_season, delete_season, edit_season
from games.models.season import MOST_COUNTED, TieBreak
from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.base import slug_in_path, token_except_for
from players.core.api.fields import Body, Day, Text, Whole
from players.core.api.openapi import documented
from players.core.api.pages import Page, PageQuery, page_of_list
from players.core.problems import NotFound

SEASON = [OpenApiParameter("season", str, OpenApiParameter.PATH, description="Its `slug`.")]


def _best(what: str) -> Whole:
    told = f"Only each member's best {what} earn points. Null counts all. Set one of the two."
    return Whole(
        required=False, allow_null=True, min_value=1, max_value=MOST_COUNTED, help_text=told
    )


class SeasonChanges(Body):
    """Whatever is left out stays as it is."""

    slug = Text(required=False, max_length=50)
    name = Text(required=False, max_length=60)
    starts_on = Day(required=False)
    ends_on = Day(required=False, help_text="The last day, which is included.")
    points = serializers.ListField(
        child=Whole(min_value=0, max_value=1000),
        required=False,
        max_length=20,
        help_text="By place, first first.",
    )
    minimum_matches = Whole(required=False, min_value=0, max_value=32767)
    tie_breaks = serializers.ListField(
        child=serializers.ChoiceField(TieBreak.values), required=False, max_length=len(TieBreak)
    )
    best_matches = _best("matches")
    best_nights = _best("nights")


class NewSeason(SeasonChanges):
    """`slug` is made from the name if it is left out. `points` are 3, 1, 0 by default."""

    name = Text(max_length=60)
    starts_on = Day()
    ends_on = Day(help_text="The last day, which is included.")


class Seasons(LeagueResource):
    lookup_field = "season"
    permission_classes = [token_except_for("list", "retrieve")]

    @documented("listSeasons", query=PageQuery, answer=Page[Season])
    def list(self, request: Request, slug: str) -> Reply:
        """List a league's seasons

        Earliest first.
        """
        query = self.query(PageQuery)
        seasons = [Season.of(each) for each in self.visit().league.seasons.all()]
        return reply(page_of_list(request, query, seasons))

    @documented("getSeason", headers=SEASON, answer=Season)
    def retrieve(self, request: Request, slug: str, season: str) -> Reply:
        """Read a season"""
        return reply(Season.of(self._season_of(self.visit().league)))

    @documented("createSeason", body=NewSeason, answer=Season, status=201)
    @idempotent
    def create(self, request: Request, slug: str) -> Reply:
        """Add a season

        For a manager. Seasons never overlap.
        """
        made = create_season(self.managed(), self.actor, **self.body(NewSeason))
        location = self.link(f"leagues/{slug}/seasons/{made.slug}")
        return reply(Season.of(made), 201, location=location)

    @documented("updateSeason", headers=SEASON, body=SeasonChanges, answer=Season)
    def partial_update(self, request: Request, slug: str, season: str) -> Reply:
        """Change a season

        For a manager. Its standings follow at once.
        """
        found = self._season_of(self.managed())
        return reply(Season.of(edit_season(found, self.actor, **self.body(SeasonChanges))))

    @documented("deleteSeason", headers=SEASON, status=204)
    def destroy(self, request: Request, slug: str, season: str) -> HttpResponse:
        """Delete a season

        For a manager. Its matches stay, in no season.
        """
        delete_season(self._season_of(self.managed()), self.actor)
        return HttpResponse(status=204)

    def _season_of(self, league: models.League) -> models.Season:
        slug = slug_in_path(self.kwargs["season"], "season")
        if season := league.seasons.filter(slug=slug).first():
            return season
        raise NotFound("This league has no such season. Give its slug.")
