"""What the routes under /leagues share."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from games.leagues.problems import NO_SUCH_LEAGUE
from games.leagues.seasons import season_named
from games.models import League, Membership, Season
from players.core.api.base import Resource, slug_in_path
from players.core.api.fields import Query, Slug
from players.core.problems import NotFound


class SeasonQuery(Query):
    season = Slug(required=False, help_text="A season's `slug`. By default, all time.")


@dataclass(frozen=True)
class Visit:
    """A league as one caller may see it."""

    league: League
    season: Season | None
    membership: Membership | None

    @property
    def inside(self) -> bool:
        return self.membership is not None and self.membership.status != Membership.Status.PENDING


class LeagueResource(Resource):
    lookup_field = "slug"

    def slug(self) -> str:
        return slug_in_path(self.kwargs["slug"], "league")

    def visit(self, query: dict[str, Any]) -> Visit:
        """To an outsider, a private league does not exist."""
        league = League.objects.readable_by(self.viewer_id).filter(slug=self.slug()).first()
        if league is None:
            raise NotFound(NO_SUCH_LEAGUE)
        season = season_named(league, query["season"]) if "season" in query else None
        return Visit(league, season, self.own_memberships().filter(league=league).first())

    def own_memberships(self) -> QuerySet[Membership]:
        if self.viewer is None:
            return Membership.objects.none()
        return Membership.objects.filter(player=self.viewer.id, merged_into=None)
