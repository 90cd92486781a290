"""Finding, reading and joining leagues. They are run from the admin."""

from collections.abc import Sequence
from typing import cast

from django.db.models import Q
from msgspec import Struct
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games import models
from games.api.leagues.base import LeagueResource, SeasonQuery
from games.leagues.documents import LeagueFacts, Member, MemberStatus, Role, Season
from games.leagues.members.joining import join_league
from games.leagues.seasons import current_season, matches_of
from games.play.league_terms import variants_of
from players.api.guesses import counts_wrong_codes
from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.documenting import documented
from players.core.api.fields import Body, Text
from players.core.api.paging import Page, PageQuery, page_of
from players.core.api.permissions import token_except_for


class Membership(Struct, frozen=True):
    """The caller's own. A `pending` member sees no more than an outsider until approved."""

    role: Role
    status: MemberStatus


class LeagueSummary(LeagueFacts, frozen=True):
    """A league, with the caller's `membership` of it or null."""

    membership: Membership | None


class League(LeagueSummary, frozen=True):
    """A league, its seasons, and the slugs of the `variants` that a new match may use."""

    variants: list[str]
    seasons: list[Season]
    current_season: str | None


class LeagueCode(Body):
    code = Text(max_length=40, help_text="Case, spaces and hyphens make no difference.")


class SeasonPageQuery(SeasonQuery, PageQuery):
    pass


class Leagues(LeagueResource):
    permission_classes = [token_except_for("list", "retrieve")]

    @documented("listLeagues", query=PageQuery, answer=Page[LeagueSummary])
    def list(self, request: Request) -> Reply:
        """List your leagues, and the public ones"""
        query = self.query(PageQuery)
        own = {member.league_id: member for member in self.own_memberships()}

        def summaries(rows: Sequence[models.League]) -> Sequence[LeagueSummary]:
            return [LeagueSummary.of(row, membership=_own(own.get(row.id))) for row in rows]

        leagues = models.League.objects.filter(Q(public=True) | Q(id__in=own))
        return reply(page_of(request, query, leagues, ("slug",), summaries))

    @documented("getLeague", query=SeasonQuery, answer=League)
    def retrieve(self, request: Request, slug: str) -> Reply:
        """Read a league

        For its members, or for anyone if it is public.
        """
        visit = self.visit(self.query(SeasonQuery))
        league, current = visit.league, current_season(visit.league)
        return reply(
            League.of(
                league,
                membership=_own(visit.membership),
                variants=[variant.slug for variant in variants_of(league)],
                seasons=[Season.of(season) for season in league.seasons.all()],
                current_season=current and current.slug,
            )
        )

    @documented("listLeagueMembers", query=SeasonPageQuery, answer=Page[Member])
    @action(detail=True, permission_classes=[AllowAny])
    def members(self, request: Request, slug: str) -> Reply:
        """List a league's members

        In the order they joined. With `season`, only those who had a seat in it.
        """
        query = self.query(SeasonPageQuery)
        visit = self.visit(query)
        members = visit.league.memberships.admitted().select_related("player")
        if visit.season:
            matches = matches_of(visit.league, visit.season, visit.inside)
            members = members.filter(player__in=matches.values("seats__player"))

        def shown(rows: Sequence[models.Membership]) -> Sequence[Member]:
            return [Member.of(row, visit.inside) for row in rows]

        return reply(page_of(request, query, members, ("created_at", "id"), shown))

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
        return reply(LeagueSummary.of(member.league, membership=_own(member)))


def _own(member: models.Membership | None) -> Membership | None:
    if member is None:
        return None
    return Membership(cast(Role, member.role), cast(MemberStatus, member.status))
