"""Making, reading, changing and ending tournaments, and entering them."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games import models
from games.api.leagues.base import LeagueResource
from games.api.tournaments.base import TournamentResource, player_ids
from games.leagues.access import Power
from games.leagues.tournament_shapes import Tournament, TournamentStanding
from games.models.tournament import MOST_ENTRANTS, MOST_ROUNDS, TABLE_SIZES
from games.tournaments import draw, fixtures, lifecycle
from games.tournaments.documents import summary_of, views_of
from games.tournaments.entrants import enter, withdraw
from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.base import id_in_path, token_except_for
from players.core.api.fields import Body, Flag, Text, Time, TimeOrDay, Whole
from players.core.api.openapi import documented
from players.core.api.pages import Page, PageQuery, page_of, page_of_list
from players.core.pauses import with_pauses

FORMATS, STATUSES = models.Tournament.Format.values, models.Tournament.Status.values


class TournamentChanges(Body):
    """Whatever is left out stays as it is."""

    name = Text(required=False, max_length=80)
    variant = Text(required=False, max_length=50, help_text="One of the league's, of Threes.")
    format = serializers.ChoiceField(FORMATS, required=False)
    table_size = Whole(required=False, min_value=TABLE_SIZES[0], max_value=TABLE_SIZES[-1])
    rounds = Whole(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=MOST_ROUNDS,
        help_text=f"Of a mixer or a Swiss, before any cut. {lifecycle.USUAL_ROUNDS} by default.",
    )
    advance = Whole(
        required=False,
        min_value=1,
        max_value=TABLE_SIZES[-1] // 2,
        help_text="How many go on from each table of a knockout: 1 by default, and half at most.",
    )
    cut = Whole(
        required=False,
        allow_null=True,
        min_value=2,
        max_value=MOST_ENTRANTS,
        help_text="After its `rounds`, this many of the best play a knockout.",
    )
    points = serializers.ListField(
        child=Whole(min_value=0, max_value=1000),
        required=False,
        min_length=1,
        max_length=20,
        help_text="By place, first first. By default, its season's.",
    )
    counts = Flag(required=False, help_text="False makes its matches friendlies.")
    walkovers_count = Flag(
        required=False,
        help_text="Whoever absences leave alone at a table gets a win's points in the league too.",
    )
    starts_at = Time(required=False, allow_null=True, help_text="For the league's calendar.")


class NewTournament(TournamentChanges):
    """A night or a cup."""

    name = Text(max_length=80)
    variant = Text(max_length=50, help_text="One of the league's, of Threes.")
    format = serializers.ChoiceField(FORMATS)
    table_size = Whole(min_value=TABLE_SIZES[0], max_value=TABLE_SIZES[-1])


class Schedule(Body):
    first_closes_at = TimeOrDay(help_text="A day stands for its 23:59, by the league's clock.")
    every_days = Whole(
        min_value=1,
        max_value=fixtures.LONGEST_GAP,
        help_text="Between deadlines. They keep their hour by the league's clock.",
    )


class TournamentQuery(PageQuery):
    status = serializers.ListField(
        child=serializers.ChoiceField(STATUSES), required=False, help_text="Any of these."
    )


class LeagueTournaments(LeagueResource):
    permission_classes = [token_except_for("list")]

    @documented("listTournaments", query=TournamentQuery, answer=Page[Tournament])
    def list(self, request: Request, slug: str) -> Reply:
        """List a league's tournaments

        The one made last comes first.
        """
        query, visit = self.query(TournamentQuery), self.visit()
        rows = visit.league.tournaments.filter(status__in=query.get("status") or STATUSES)
        return reply(
            page_of(
                request,
                query,
                rows.select_related("variant"),
                ("-created_at", "-id"),
                lambda page: [
                    view.tournament for view in with_pauses(views_of(page, visit.is_member))
                ],
            )
        )

    @documented("createTournament", body=NewTournament, answer=Tournament, status=201)
    @idempotent
    def create(self, request: Request, slug: str) -> Reply:
        """Make a tournament

        For a manager.
        """
        league = self.managed()
        made = lifecycle.create_tournament(league, self.actor, **self.body(NewTournament))
        return reply(summary_of(made), 201, location=self.link(f"tournaments/{made.id}"))


class Tournaments(TournamentResource):
    permission_classes = [token_except_for("retrieve")]

    @documented("getTournament", answer=Tournament)
    def retrieve(self, request: Request, id: str) -> Reply:
        """Read a tournament"""
        return reply(summary_of(self.tournament(), self.is_member))

    @documented("updateTournament", body=TournamentChanges, answer=Tournament)
    def partial_update(self, request: Request, id: str) -> Reply:
        """Change a tournament

        For a manager. `format` and `counts` are fixed by the first round's start, and the shape of
        a knockout by its own. A change that bears on the draw discards a draft. A name that is
        the night's own day follows `starts_at`.
        """
        tournament = self.tournament(Power.MANAGE)
        lifecycle.edit_tournament(tournament, self.actor, **self.body(TournamentChanges))
        return reply(summary_of(tournament))

    @documented("scheduleTournament", body=Schedule, answer=Tournament)
    @action(detail=True, methods=["post"])
    def schedule(self, request: Request, id: str) -> Reply:
        """Make a mixer's fixtures

        For a manager. It draws and starts all the rounds that are left, each with a `closes_at`.
        """
        tournament, body = self.tournament(Power.MANAGE), self.body(Schedule)
        self.spend("draws")
        keep = partial(self._keep, tournament, body)
        return draw.with_a_proposal(tournament, self.actor, keep, all_rounds=True)

    @idempotent
    def _keep(
        self, tournament: models.Tournament, body: dict[str, Any], proposal: draw.Proposal | None
    ) -> Reply:
        """A key's transaction starts here, once the search is over."""
        fixtures.schedule(tournament, proposal, by=self.actor, **body)
        return reply(summary_of(tournament))

    @documented("finishTournament", answer=Tournament)
    @action(detail=True, methods=["post"])
    @idempotent
    def finish(self, request: Request, id: str) -> Reply:
        """End a tournament early

        For a manager. Otherwise it finishes by itself, with its last table.
        """
        lifecycle.finish(tournament := self.acted_on(), self.actor)
        return reply(summary_of(tournament))

    @documented("cancelTournament", answer=Tournament)
    @action(detail=True, methods=["post"])
    @idempotent
    def cancel(self, request: Request, id: str) -> Reply:
        """Cancel a tournament

        For a manager. It has no winner, and any results stay in the league.
        """
        lifecycle.cancel(tournament := self.acted_on(), self.actor)
        return reply(summary_of(tournament))

    @documented("reopenTournament", answer=Tournament)
    @action(detail=True, methods=["post"])
    @idempotent
    def reopen(self, request: Request, id: str) -> Reply:
        """Take back a tournament's end

        For a manager, whether it finished by itself, was ended early or was cancelled. If nothing
        is left to play, it runs until a result is corrected or it is finished again.
        """
        lifecycle.reopen(tournament := self.acted_on(), self.actor)
        return reply(summary_of(tournament))

    @documented("listTournamentStandings", query=PageQuery, answer=Page[TournamentStanding])
    @action(detail=True, permission_classes=[AllowAny])
    def standings(self, request: Request, id: str) -> Reply:
        """List a tournament's standings

        Best first.
        """
        query = self.query(PageQuery)
        return reply(page_of_list(request, query, self.seen(self.tournament()).standings))


class NewEntrants(Body):
    players = player_ids("For a manager. Leave it out to check yourself in.", required=False)


class Entrants(TournamentResource):
    lookup_field = "player"

    @documented("enterTournament", body=NewEntrants, answer=Tournament)
    @idempotent
    def create(self, request: Request, id: str) -> Reply:
        """Check in, or enter members

        They are drawn from the next round on. A knockout takes nobody once it has started. Someone
        who withdrew gets back their seats, unless a round has started without them. If a manager
        withdrew them, only a manager enters them again.
        """
        tournament = self.tournament()
        enter(tournament, self.body(NewEntrants).get("players", [self.caller.id]), self.actor)
        return reply(summary_of(tournament))

    @documented("withdrawFromTournament", status=204)
    def destroy(self, request: Request, id: str, player: str) -> HttpResponse:
        """Withdraw

        For the entrant or a manager. They come off every table where play has not begun, and
        cannot win. A result that names them is still taken for such a table.
        """
        withdraw(self.tournament(), [id_in_path(player, "entrant")], self.actor)
        return HttpResponse(status=204)
