"""What the routes under /leagues share."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from games.leagues.access import Actor, Power, Visit, check_may, visit_by_slug
from games.leagues.filters import Filter, filter_of
from games.leagues.members.memberships import member_of
from games.models import League, Membership
from players.core.api.base import Resource, slug_in_path
from players.core.problems import Invalid, NotFound

#: For the router: the prefix of whatever belongs to one league.
IN_A_LEAGUE = r"leagues/(?P<slug>[^/]+)"


class LeagueResource(Resource):
    lookup_field = "slug"

    @property
    def actor(self) -> Actor:
        return Actor.of_caller(self.caller)

    def slug(self) -> str:
        return slug_in_path(self.kwargs["slug"], "league")

    def visit(self) -> Visit:
        return visit_by_slug(self.slug(), self.viewer_id)

    def filter_in(self, query: dict[str, Any], league: League) -> Filter:
        return replace(filter_of(query, league), charge=lambda: self.spend("windows"))

    def managed(self, power: Power = Power.MANAGE) -> League:
        """Ask before reading the body, so that a refusal says nothing of members or seasons."""
        league = self.visit().league
        check_may(self.actor, power, league.id)
        return league


def member_at(league: League, player_id: UUID, *path: str | int) -> Membership:
    """The member whom a body names at `path`."""
    try:
        return member_of(league, player_id)
    except NotFound as missing:
        raise Invalid.at(*path, detail=missing.detail) from None
