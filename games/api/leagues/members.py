"""A league's members, each named by their player's id."""

from collections.abc import Sequence
from typing import Any, get_args

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from msgspec import Struct
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from games.api.leagues.base import LeagueResource, member_at
from games.api.leagues.sealed_answers import idempotent_and_sealed
from games.leagues.access import Power, check_may, may
from games.leagues.documents import Member, MemberStatus, Role
from games.leagues.filters import SeasonQuery
from games.leagues.members.claims import issue_claim_code
from games.leagues.members.memberships import delete_member, edit_member, enrol, member_of
from games.leagues.members.merges import merge, unmerge
from games.models import Membership
from games.models.correction import LONGEST_REASON
from games.models.membership import LONGEST_REFERENCE
from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.base import id_in_path, token_except_for
from players.core.api.fields import Body, Id, Name, Text
from players.core.api.openapi import documented, schema_of
from players.core.api.pages import Page, PageQuery, page_of
from players.core.problems import NotFound


def one_of(*values: str, required: bool = False) -> serializers.ChoiceField:
    refusal = {"invalid_choice": f"Give one of {', '.join(values)}."}
    return serializers.ChoiceField(values, required=required, error_messages=refusal)


class MemberQuery(SeasonQuery, PageQuery):
    status = serializers.ListField(
        child=one_of(*get_args(MemberStatus), required=True),
        required=False,
        help_text="Any of these.",
    )


class NewMember(Body):
    name = Name(help_text="What the league calls them.")
    role = one_of(*get_args(Role))
    reference = Text(
        required=False,
        allow_blank=True,
        allow_null=True,
        max_length=LONGEST_REFERENCE,
        help_text="Your own id for them, such as a card number or a chat id. Null is none.",
    )


class MemberChanges(NewMember):
    """Whatever is left out stays as it is. `active` approves a member or lifts a suspension."""

    name = Name(required=False, help_text="What the league calls them.")
    status = one_of("active", "suspended")


class OptionalReason(Body):
    reason = Text(required=False, allow_blank=True, max_length=LONGEST_REASON)


class MemberMerge(OptionalReason):
    into = Id(help_text="The other member's player.")


class EnrolledMember(Member, frozen=True):
    """`claim_code` is shown only this once. It is null for a member who was there already."""

    claim_code: str | None


class ClaimCode(Struct, frozen=True):
    """It binds the membership to the account that presents it. It is shown only this once."""

    claim_code: str


PLAYER = [OpenApiParameter("player", {"type": "string", "format": "uuid"}, OpenApiParameter.PATH)]
THERE_ALREADY = OpenApiResponse(schema_of(EnrolledMember), "A member has that reference already.")


class Members(LeagueResource):
    lookup_field = "player"
    permission_classes = [token_except_for("list", "retrieve")]

    @documented("listLeagueMembers", query=MemberQuery, answer=Page[Member])
    def list(self, request: Request, slug: str) -> Reply:
        """List a league's members

        In the order they joined. With `season`, only those who had a seat in it. Those who wait
        for approval are listed only by `status=pending`, which is for a manager.
        """
        query, visit = self.query(MemberQuery), self.visit()
        members = visit.league.memberships.listed()
        if "pending" in query.get("status", ()):
            check_may(self.actor, Power.MANAGE, visit.league.id)
            members = visit.league.memberships.people()
        if query.get("status"):
            members = members.filter(status__in=query["status"])
        if "season" in query:
            started = visit.matches().exclude(played_at=None)
            matches = self.filter_in(query, visit.league).narrow(started)
            members = members.filter(player__in=matches.values("seats__player"))

        def shown(rows: Sequence[Membership]) -> Sequence[Member]:
            return [Member.of(row, visit.is_member) for row in rows]

        members = members.select_related("player")
        return reply(page_of(request, query, members, ("created_at", "id"), shown))

    @documented("getLeagueMember", headers=PLAYER, answer=Member)
    def retrieve(self, request: Request, slug: str, player: str) -> Reply:
        """Read a member"""
        visit = self.visit()
        members = visit.league.memberships.listed()
        if self.viewer and may(self.actor, Power.MANAGE, visit.league.id):
            members = visit.league.memberships.people().filter(merged_into=None)
        if member := members.filter(player=id_in_path(player, "member")).first():
            return reply(Member.of(member, visit.is_member))
        raise NotFound("This league has no such member. Give the id of their player.")

    @documented(
        "addLeagueMember",
        body=NewMember,
        answer=EnrolledMember,
        status=201,
        also={200: THERE_ALREADY},
    )
    @idempotent_and_sealed
    def create(self, request: Request, slug: str) -> Reply:
        """Add a member

        For a manager. They need no account: a scorekeeper or a manager moves for them.
        """
        league = self.managed()
        enrolled = enrol(league, **self._fields(NewMember), by=self.actor)
        shown = EnrolledMember.of(enrolled.member, True, claim_code=enrolled.claim_code)
        if not enrolled.is_new:
            return reply(shown)
        location = self.link(f"leagues/{slug}/members/{enrolled.member.player_id}")
        return reply(shown, 201, location=location, secret=True)

    @documented("updateLeagueMember", headers=PLAYER, body=MemberChanges, answer=Member)
    def partial_update(self, request: Request, slug: str, player: str) -> Reply:
        """Change a member

        For a manager, of anyone but a manager.
        """
        member = edit_member(self._member(), self.actor, **self._fields(MemberChanges))
        return reply(Member.of(member, True))

    @documented("deleteLeagueMember", headers=PLAYER, status=204)
    def destroy(self, request: Request, slug: str, player: str) -> HttpResponse:
        """Delete a member who never had a seat

        For a manager. It also declines someone who waits for approval.
        """
        delete_member(self._member(), self.actor)
        return HttpResponse(status=204)

    @documented("createClaimCode", headers=PLAYER, answer=ClaimCode)
    @action(detail=True, methods=["post"], url_path="claim-code")
    @idempotent_and_sealed
    def claim_code(self, request: Request, slug: str, player: str) -> Reply:
        """Issue a claim code

        For a manager. The member's earlier code stops working.
        """
        member = self._member()
        self.body(Body)
        return reply(ClaimCode(issue_claim_code(member, self.actor)), secret=True)

    @documented("mergeLeagueMember", headers=PLAYER, body=MemberMerge, answer=Member)
    @action(detail=True, methods=["post"])
    @idempotent
    def merge(self, request: Request, slug: str, player: str) -> Reply:
        """Merge two memberships of one person

        For a manager. It answers with the one that stays: `into`, unless only the other has an
        account.
        """
        duplicate, body = self._member(), self.body(MemberMerge)
        into = member_at(duplicate.league, body["into"], "into")
        return reply(Member.of(merge(duplicate, into, self.actor, body.get("reason", "")), True))

    @documented("unmergeLeagueMember", headers=PLAYER, body=OptionalReason, answer=Member)
    @action(detail=True, methods=["post"])
    @idempotent
    def unmerge(self, request: Request, slug: str, player: str) -> Reply:
        """Undo a merge

        For a manager. Name the member who was merged away.
        """
        member = self._member()
        unmerge(member, self.actor, self.body(OptionalReason).get("reason", ""))
        return reply(Member.of(member, True))

    def _member(self) -> Membership:
        return member_of(self.managed(), id_in_path(self.kwargs["player"], "member"))

    def _fields(self, kind: type[NewMember]) -> dict[str, Any]:
        """No reference is null in JSON, and empty in the services."""
        return {name: value or "" for name, value in self.body(kind).items()}
