"""What the routes under /tournaments share."""

from rest_framework import serializers

from games.leagues.access import Actor, Power, check_may, may, visit_by_id
from games.models import Tournament
from games.models.tournament import MOST_ENTRANTS
from games.tournaments.documents import View
from games.tournaments.problems import NO_SUCH_TOURNAMENT
from players.core.api.base import Resource, id_in_path
from players.core.api.fields import Body, Id
from players.core.problems import NotFound

#: For the router: the prefix of whatever belongs to one tournament.
IN_A_TOURNAMENT = r"tournaments/(?P<id>[^/]+)"


def player_ids(help_text: str, required: bool = True) -> serializers.ListField:
    return serializers.ListField(
        child=Id(), max_length=MOST_ENTRANTS, required=required, help_text=help_text
    )


class TournamentResource(Resource):
    is_member = False

    @property
    def actor(self) -> Actor:
        return Actor.of_caller(self.caller)

    def tournament(self, power: Power | None = None) -> Tournament:
        """Ask before reading the body, so that a refusal says nothing of members or rounds."""
        found = Tournament.objects.filter(id=id_in_path(self.kwargs["id"], "tournament")).first()
        if found is None:
            raise NotFound(NO_SUCH_TOURNAMENT)
        try:
            visit = visit_by_id(found.league_id, self.viewer_id)
        except NotFound:
            raise NotFound(NO_SUCH_TOURNAMENT) from None
        found.league, self.is_member = visit.league, visit.is_member
        if power:
            check_may(self.actor, power, found.league_id)
        return found

    def acted_on(self) -> Tournament:
        """For a manager's POST that takes no body."""
        tournament = self.tournament(Power.MANAGE)
        self.body(Body)
        return tournament

    def seen(self, tournament: Tournament) -> View:
        manages = self.is_member and may(self.actor, Power.MANAGE, tournament.league_id)
        return View(tournament, self.is_member, with_draft=manages)
