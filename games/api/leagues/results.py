"""Entering a result with no rolls, and voiding, restoring or amending any of a league's."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Q
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from games import models
from games.api.base import MOST_SEATS, MatchResource
from games.api.leagues.base import LeagueResource
from games.leagues.access import Actor, Power, check_may
from games.leagues.corrections import amend, restore, void
from games.leagues.problems import NO_SUCH_MEMBER
from games.leagues.results import NewResult as Result
from games.leagues.results import record, twins_of
from games.matches.documents import Match, etag_of
from games.matches.paper_results import MOST_TURNS, SeatResult
from games.matches.snapshots import read_match
from games.models.correction import LONGEST_REASON
from games.tournaments.corrections import amendment_warning
from games.tournaments.table_results import record_table_result
from games.tournaments.tables import table_in
from players.api.idempotent import idempotent
from players.core.api.answers import Answer, Reply
from players.core.api.base import Resource
from players.core.api.fields import Body, Flag, Id, Text, TimeOrDay, Whole
from players.core.api.openapi import documented
from players.core.problems import Forbidden, Invalid


class Placing(Body):
    player = Id()
    place = Whole(min_value=1, help_text="Only the order matters. Those who tie share a place.")
    total = Whole(required=False, allow_null=True, min_value=0, help_text="For their mean total.")
    turns = Whole(
        required=False,
        min_value=1,
        max_value=MOST_TURNS,
        help_text="How many turns `total` covers. One by default.",
    )


def placings() -> serializers.ListField:
    return serializers.ListField(
        child=Placing(), min_length=2, max_length=MOST_SEATS, help_text="In seat order."
    )


class NewResult(Body):
    variant = Text(
        required=False,
        max_length=50,
        help_text="A slug from the league's `variants`. Only with a `table` may it be left out.",
    )
    table = Id(
        required=False,
        help_text="A tournament's table. Whoever `results` leaves out scores nothing.",
    )
    results = placings()
    played_at = TimeOrDay(required=False, help_text="In the past. By default, now.")
    ranked = Flag(required=False, help_text="False for a friendly.")
    reference = Text(
        required=False,
        allow_blank=True,
        max_length=200,
        help_text="Your own label, which anyone who can read the match sees.",
    )


class Reason(Body):
    reason = Text(max_length=LONGEST_REASON, help_text="For the league's corrections.")


class Voiding(Reason):
    count_freed = Flag(
        required=False, help_text="Count what it pushed over a weekly cap, as far as there is room."
    )


class Amendment(Reason):
    results = placings()
    played_at = TimeOrDay(required=False, help_text="By default, the old match's.")
    variant = Text(required=False, max_length=50, help_text="By default, the old match's.")
    ranked = Flag(required=False, help_text="False for a friendly. By default, as it was.")


class RecordedMatch(Match, frozen=True):
    """`twins` are that day's other matches with the same players in the same places."""

    twins: list[UUID] = []


class AmendedMatch(RecordedMatch, frozen=True):
    """`warning` is null unless a tournament's round that has started would have differed."""

    warning: str | None = None


class ReportedResults(LeagueResource):
    @documented("createResult", body=NewResult, answer=RecordedMatch, status=201)
    @action(detail=True, methods=["post"])
    @idempotent
    def results(self, request: Request, slug: str) -> Reply:
        """Enter a result with no rolls

        For a scorekeeper or a manager.
        """
        league = self.managed(Power.KEEP_SCORE)
        result = result_in(league, self.body(NewResult))
        if result.table:
            recorded = record_table_result(
                result.table,
                result.seats,
                self.actor,
                played_at=result.played_at,
                reference=result.reference,
            )
        else:
            [recorded] = record(league, [result], self.actor)
        return _answer(self, recorded.id, 201, twins=recorded.twins)


class CorrectedMatches(MatchResource):
    @documented("voidMatch", body=Voiding, answer=Match)
    @action(detail=True, methods=["post"])
    @idempotent
    def void(self, request: Request, id: str) -> Reply:
        """Void a finished match

        For a manager of its league. It stays in the lists, and counts for nothing.
        """
        match, _, actor = self._managed()
        void(match, by=actor, **self.body(Voiding))
        return _answer(self, match.id)

    @documented("restoreMatch", body=Reason, answer=Match)
    @action(detail=True, methods=["post"])
    @idempotent
    def restore(self, request: Request, id: str) -> Reply:
        """Restore a voided match

        For a manager of its league. Refused while the match that replaced it stands, or the same
        result entered since. If its room under a weekly cap has been taken, it does not count.
        """
        match, _, actor = self._managed()
        restore(match, self.body(Reason)["reason"], actor)
        return _answer(self, match.id)

    @documented("amendMatch", body=Amendment, answer=AmendedMatch, status=201)
    @action(detail=True, methods=["post"])
    @idempotent
    def amend(self, request: Request, id: str) -> Reply:
        """Amend a result

        For a manager of its league. It answers with a reported match that `replaces` this one, and
        takes its place in time. This one is voided. The weekly caps are judged for a new week or
        player. In a match that was played, whoever is given no `total` keeps what they rolled.
        """
        (match, league, actor), body = self._managed(), self.body(Amendment)
        new = amend(
            match,
            _seat_results(league, body["results"]),
            body["reason"],
            actor,
            body.get("played_at"),
            variant=_variant(league, body["variant"]) if "variant" in body else None,
            friendly=not body["ranked"] if "ranked" in body else None,
        )
        warning = amendment_warning(new) if new.tournament_id else None
        return _answer(self, new.id, 201, twins=twins_of(new), warning=warning)

    def _managed(self) -> tuple[models.Match, models.League, Actor]:
        match = models.Match.objects.select_related("league").get(id=self.snapshot().match.id)
        if match.league is None:
            raise Forbidden("Only a league's manager corrects a match, and this is in no league.")
        actor = Actor.of_caller(self.caller)
        check_may(actor, Power.MANAGE, match.league.id)
        return match, match.league, actor


def result_in(league: models.League, body: dict[str, Any]) -> Result:
    """From a `NewResult`. A table's tournament gives the variant, and whether it counts."""
    named, ranked, table = body.pop("variant", ""), body.pop("ranked", None), None
    if "table" in body:
        table = _table(league, body.pop("table"), named, ranked)
        variant, ranked = table.round.tournament.variant, table.round.tournament.counts
    else:
        variant = _variant(league, named)
    seats = _seat_results(league, body.pop("results"))
    return Result(variant, seats, friendly=ranked is False, table=table, **body)


def _variant(league: models.League, slug: str) -> models.Variant:
    """Another league's house variant is as unknown as one that does not exist."""
    known = models.Variant.objects.filter(Q(league=None) | Q(league=league))
    if variant := known.filter(slug=slug).first():
        return variant
    raise Invalid.at("variant", detail="No such variant. Give one of the league's `variants`.")


def _table(league: models.League, id: UUID, variant: str, ranked: bool | None) -> models.Table:
    table = table_in(models.League.objects.filter(id=league.id), id)
    tournament = table.round.tournament
    if variant not in ("", tournament.variant.slug):
        raise Invalid.at("variant", detail=f"This tournament plays {tournament.variant.slug}.")
    if ranked not in (None, tournament.counts):
        raise Invalid.at("ranked", detail="Its tournament decides that. Leave it out.")
    return table


def _seat_results(league: models.League, rows: Sequence[dict[str, Any]]) -> list[SeatResult]:
    named = league.memberships.people().filter(player__in=[row["player"] for row in rows])
    members = {member.player_id: member for member in named.select_related("player")}
    for number, row in enumerate(rows):
        if row["player"] not in members:
            raise Invalid.at("results", number, "player", detail=NO_SUCH_MEMBER)
    return [SeatResult(members[row.pop("player")], **row) for row in rows]


def _answer(view: Resource, match_id: UUID, status: int = 200, **more: object) -> Reply:
    snapshot = read_match(match_id)
    body = msgspec.json.encode(Match.of(snapshot))
    etag = etag_of(snapshot.match.version, body)
    if more:
        body = msgspec.json.encode({**msgspec.json.decode(body), **more})
    location = view.link(f"matches/{match_id}") if status == 201 else ""
    return Reply(Answer(status, body, etag, location))
