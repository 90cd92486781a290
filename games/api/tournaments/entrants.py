"""Checking in, and withdrawing."""

from django.http import HttpResponse
from rest_framework.request import Request

from games.api.tournaments.base import TournamentResource, player_ids
from games.leagues.tournament_shapes import Tournament
from games.tournaments.documents import summary_of
from games.tournaments.entrants import enter, withdraw
from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.base import id_in_path
from players.core.api.fields import Body
from players.core.api.openapi import documented


class NewEntrants(Body):
    players = player_ids("For a manager. Leave it out to check yourself in.", required=False)


class Entrants(TournamentResource):
    lookup_field = "player"

    @documented("enterTournament", body=NewEntrants, answer=Tournament)
    @idempotent
    def create(self, request: Request, id: str) -> Reply:
        """Check in, or enter members

        They are drawn from the next round on. A knockout takes nobody once it has started.
        """
        tournament = self.tournament()
        enter(tournament, self.body(NewEntrants).get("players", [self.caller.id]), self.actor)
        return reply(summary_of(tournament))

    @documented("withdrawFromTournament", status=204)
    def destroy(self, request: Request, id: str, player: str) -> HttpResponse:
        """Withdraw

        For the entrant or a manager. It discards a draft, and changes no round that has started.
        """
        withdraw(self.tournament(), id_in_path(player, "entrant"), self.actor)
        return HttpResponse(status=204)
