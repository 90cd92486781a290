"""Finding, reading, joining and setting up leagues."""

from collections.abc import Sequence
from typing import Self, cast
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from games import models
from games.api.leagues.base import LeagueResource
from games.leagues.access import listed_leagues
from games.leagues.documents import LeagueFacts, MemberStatus, Role, Season
from games.leagues.filters import SeasonQuery
from games.leagues.league_settings import edit_league, renew_join_code
from games.leagues.members.claims import join_league
from games.leagues.seasons import current_season
from games.matches.league_terms import variants_of
from games.tournaments.newcomers import namesakes_of
from players.api.guesses import counts_wrong_codes
from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.base import token_except_for
from players.core.api.fields import Body, Flag, Text, Whole
from players.core.api.openapi import documented
from players.core.api.pages import Page, PageQuery, page_of

MOST_VARIANTS = 500


class Membership(Struct, frozen=True):
    """The caller's own. A `pending` member sees no more than an outsider until approved.

    `namesake` is a member with no account and the caller's name, who may be the same person. It is
    null once the organiser has said whether they are.
    """

    role: Role
    status: MemberStatus
    name: str
    manages: bool
    namesake: UUID | None

    @classmethod
    def by_league(cls, members: Sequence[models.Membership]) -> dict[int, Self]:
        namesakes = namesakes_of(each for each in members if each.status == "active")
        return {
            member.league_id: cls(
                cast(Role, member.role),
                cast(MemberStatus, member.status),
                member.name,
                member.manages,
                next((each.player_id for each in namesakes[member.id]), None),
            )
            for member in members
        }


class LeagueSummary(LeagueFacts, frozen=True):
    """A league, with the caller's `membership` of it or null."""

    membership: Membership | None


class League(LeagueSummary, frozen=True):
    """A league, its seasons, and the slugs of the `variants` that a new match may use."""

    variants: list[str]
    seasons: list[Season]
    current_season: str | None


class LeagueJoinCode(Struct, frozen=True):
    """Anyone who has it can join the league."""

    code: str


class LeagueCode(Body):
    code = Text(max_length=40, help_text="Case, spaces and hyphens make no difference.")


class LeagueSettings(Body):
    """Whatever is left out stays as it is."""

    slug = Text(required=False, max_length=50, help_text="It changes the league's addresses.")
    name = Text(required=False, max_length=80)
    public = Flag(required=False)
    time_zone = Text(required=False, max_length=64, help_text="Such as Europe/Dublin.")
    needs_approval = Flag(required=False)
    scorekeepers_only = Flag(required=False)
    member_reports = Flag(required=False, help_text="Members may report their own results.")
    weekly_cap = Whole(required=False, allow_null=True, min_value=1, max_value=32767)
    weekly_pair_cap = Whole(required=False, allow_null=True, min_value=1, max_value=32767)
    shows_roster_names = Flag(required=False, help_text="Outsiders see the league's names too.")
    variants = serializers.ListField(
        child=Text(max_length=50),
        required=False,
        max_length=MOST_VARIANTS,
        help_text="The slugs of those that its matches may use. With none, any may be.",
    )


class Leagues(LeagueResource):
    permission_classes = [token_except_for("list", "retrieve")]

    @documented("listLeagues", query=PageQuery, answer=Page[LeagueSummary])
    def list(self, request: Request) -> Reply:
        """List your leagues, and the public ones"""
        query = self.query(PageQuery)
        own = Membership.by_league(list(self._own_memberships()))

        def summaries(rows: Sequence[models.League]) -> Sequence[LeagueSummary]:
            return [LeagueSummary.of(row, membership=own.get(row.id)) for row in rows]

        leagues = listed_leagues(self.viewer_id)
        return reply(page_of(request, query, leagues, ("slug",), summaries))

    @documented("getLeague", query=SeasonQuery, answer=League)
    def retrieve(self, request: Request, slug: str) -> Reply:
        """Read a league

        For its members, or for anyone if it is public.
        """
        query, league = self.query(SeasonQuery), self.visit().league
        self.filter_in(query, league)
        return reply(self._whole(league))

    @documented("updateLeague", body=LeagueSettings, answer=League)
    def partial_update(self, request: Request, slug: str) -> Reply:
        """Change a league's settings

        For a manager.
        """
        league = self.managed()
        return reply(self._whole(edit_league(league, self.actor, **self.body(LeagueSettings))))

    @documented("getLeagueCode", answer=LeagueJoinCode)
    @action(detail=True)
    def code(self, request: Request, slug: str) -> Reply:
        """Read a league's join code

        For a manager.
        """
        return reply(LeagueJoinCode(self.managed().join_code), secret=True)

    @code.mapping.post
    @documented("renewLeagueCode", answer=LeagueJoinCode)
    @idempotent
    def renew_code(self, request: Request, slug: str) -> Reply:
        """Renew a league's join code

        For a manager. The old one stops working.
        """
        league = self.managed()
        self.body(Body)
        return reply(LeagueJoinCode(renew_join_code(league, self.actor)))

    @documented("joinLeague", body=LeagueCode, answer=LeagueSummary)
    @action(detail=True, methods=["post"])
    @idempotent
    @counts_wrong_codes
    def join(self, request: Request, slug: str) -> Reply:
        """Join a league, or claim a membership

        `code` is the league's join code, or a member's one-time claim code, which brings that
        member's results with it. A wrong one is a 403, or a 404 if the league is hidden from you.
        """
        code = self.body(LeagueCode)["code"]
        member = join_league(self.caller, self.slug(), code)
        own = Membership.by_league([member])[member.league_id]
        return reply(LeagueSummary.of(member.league, membership=own))

    def _whole(self, league: models.League) -> League:
        own = Membership.by_league(list(self._own_memberships().filter(league=league)))
        current = current_season(league)
        return League.of(
            league,
            membership=own.get(league.id),
            variants=[variant.slug for variant in variants_of(league)],
            seasons=[Season.of(season) for season in league.seasons.all()],
            current_season=current and current.slug,
        )

    def _own_memberships(self) -> QuerySet[models.Membership]:
        if self.viewer is None:
            return models.Membership.objects.none()
        own = models.Membership.objects.filter(player=self.viewer.id, merged_into=None)
        return own.select_related("player")
