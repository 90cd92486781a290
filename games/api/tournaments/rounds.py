"""A tournament's rounds."""

import re
from functools import partial

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from games.api.tournaments.base import TournamentResource, player_ids
from games.leagues.access import Power
from games.leagues.changes import changing
from games.leagues.tournament_shapes import TournamentRound
from games.models import Tournament
from games.models.tournament import MOST_ENTRANTS, TABLE_SIZES
from games.tournaments import absences, draw, fixtures, rounds
from games.tournaments.problems import NO_SUCH_ROUND
from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.base import token_except_for
from players.core.api.fields import Body, Id, TimeOrDay
from players.core.api.openapi import documented
from players.core.api.pages import Page, PageQuery, page_of_list
from players.core.problems import Invalid, NotFound

NUMBER = [OpenApiParameter("number", int, OpenApiParameter.PATH, description="The first is 1.")]


class Reseating(Body):
    """Give either, or both."""

    tables = serializers.ListField(
        child=serializers.ListField(child=Id(), min_length=2, max_length=TABLE_SIZES[-1]),
        required=False,
        min_length=1,
        max_length=MOST_ENTRANTS // 2,
        help_text="Each table's players, in seat order. Whoever is left out has the bye, or else "
        "gives their place to someone who was not in the round.",
    )
    closes_at = TimeOrDay(
        required=False,
        allow_null=True,
        help_text="Its deadline, or null. A day stands for its 23:59, by the league's clock.",
    )


class Attendance(Body):
    players = player_ids("Of those who were drawn in this round.")


class Rounds(TournamentResource):
    lookup_field = "number"
    permission_classes = [token_except_for("list", "retrieve")]

    @documented("listTournamentRounds", query=PageQuery, answer=Page[TournamentRound])
    def list(self, request: Request, id: str) -> Reply:
        """List a tournament's rounds

        In order. Only a manager sees a draft.
        """
        query = self.query(PageQuery)
        return reply(page_of_list(request, query, self.seen(self.tournament()).rounds))

    @documented("getTournamentRound", headers=NUMBER, answer=TournamentRound)
    def retrieve(self, request: Request, id: str, number: str) -> Reply:
        """Read a round"""
        return reply(self._round(self.tournament(), self._number()))

    @documented("drawRound", answer=TournamentRound, status=201)
    def create(self, request: Request, id: str) -> Reply:
        """Draw the next round

        For a manager. It is a draft until it is started, and there is one draft at a time.
        """
        tournament = self.acted_on()
        self.spend("draws")
        return draw.with_a_proposal(tournament, self.actor, partial(self._keep, tournament))

    @documented("reseatRound", headers=NUMBER, body=Reseating, answer=TournamentRound)
    def partial_update(self, request: Request, id: str, number: str) -> Reply:
        """Reseat a round by hand, or move its deadline

        For a manager. To reseat, give every table. Once the round has started, any entrant may be
        seated, a table that has a match must stay as it is, and the change is logged. In the draft
        after a cut, any of `by_lot` may take another's place.
        """
        tournament = self.tournament(Power.MANAGE)
        if not (body := self.body(Reseating)):
            raise Invalid.at("tables", detail="Give `tables`, `closes_at` or both.")
        with changing(tournament.league_id, self.actor):
            if "closes_at" in body:
                fixtures.move_deadline(tournament, self._number(), body["closes_at"], self.actor)
            if "tables" in body:
                rounds.reseat(tournament, self._number(), body["tables"], self.actor)
        return reply(self._round(tournament, self._number()))

    @documented("dropRound", headers=NUMBER, status=204)
    def destroy(self, request: Request, id: str, number: str) -> HttpResponse:
        """Drop the last round

        For a manager, if none of its tables has a match.
        """
        rounds.drop_round(self.tournament(Power.MANAGE), self._number(), self.actor)
        return HttpResponse(status=204)

    @documented("startRound", headers=NUMBER, answer=TournamentRound)
    @action(detail=True, methods=["post"])
    @idempotent
    def start(self, request: Request, id: str, number: str) -> Reply:
        """Publish a draft

        For a manager.
        """
        tournament = self.acted_on()
        rounds.start_round(tournament, self._number(), self.actor)
        return reply(self._round(tournament, self._number()))

    @documented("markAbsent", headers=NUMBER, body=Attendance, answer=TournamentRound)
    @action(detail=True, methods=["post"])
    @idempotent
    def absent(self, request: Request, id: str, number: str) -> Reply:
        """Take no-shows off their tables

        For a scorekeeper or a manager. It takes them out of a match that is still waiting, too.
        It is logged, and nobody may mark an opponent at their own table.
        """
        tournament, body = self.tournament(Power.KEEP_SCORE), self.body(Attendance)
        absences.mark_absent(tournament, self._number(), body["players"], self.actor)
        return reply(self._round(tournament, self._number()))

    @documented("markPresent", headers=NUMBER, body=Attendance, answer=TournamentRound)
    @action(detail=True, methods=["post"])
    @idempotent
    def present(self, request: Request, id: str, number: str) -> Reply:
        """Put back those who were marked absent

        For a scorekeeper or a manager, while their tables have no match.
        """
        tournament, body = self.tournament(Power.KEEP_SCORE), self.body(Attendance)
        absences.mark_present(tournament, self._number(), body["players"], self.actor)
        return reply(self._round(tournament, self._number()))

    @idempotent
    def _keep(self, tournament: Tournament, proposal: draw.Proposal | None) -> Reply:
        """A key's transaction starts here, once the search is over."""
        number = draw.store(tournament, proposal, self.actor).number
        location = self.link(f"tournaments/{tournament.id}/rounds/{number}")
        return reply(self._round(tournament, number), 201, location=location)

    def _number(self) -> int:
        if not re.fullmatch(r"[0-9]{1,4}", self.kwargs["number"]):
            raise NotFound(NO_SUCH_ROUND)
        return int(self.kwargs["number"])

    def _round(self, tournament: Tournament, number: int) -> TournamentRound:
        for each in self.seen(tournament).rounds:
            if each.number == number:
                return each
        raise NotFound(NO_SUCH_ROUND)
