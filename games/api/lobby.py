"""Getting people into seats."""

from msgspec import Struct
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games.api.base import seat_field
from games.api.matches import page_of_matches
from games.api.narration import NarratedResource
from games.api.new_match import GuestFields
from games.leagues.access import listed_matches
from games.matches.change import Moved
from games.matches.documents import Match
from games.matches.lobby import join_codes, joins, seat_changes
from games.matches.lobby.joins import JoinRequest
from games.matches.lobby.rematch import rematch, rematch_id
from games.matches.snapshots import check_may_read, read_match
from games.rules.registry import GAMES
from players.api.guesses import counts_wrong_codes
from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.fields import Body, Slug, Text
from players.core.api.openapi import documented, schema_of
from players.core.api.pages import Page, PageQuery
from players.core.problems import NotFound

CODE_HELP = "The host's join code. Case, spaces and hyphens make no difference."


class JoinBody(GuestFields):
    code = Text(required=False, max_length=64, help_text=CODE_HELP)
    seat = seat_field("By default, the first open seat.", required=False)


class JoinByCodeBody(JoinBody):
    code = Text(max_length=64, help_text=CODE_HELP)


class FreeBody(Body):
    seat = seat_field("A seat that is taken or invited.")


class InviteBody(Body):
    seat = seat_field("A seat that has left.")


class OpenQuery(PageQuery):
    game = serializers.ChoiceField(list(GAMES), required=False)
    variant = Slug(required=False)
    league = Slug(required=False)


class JoinCode(Struct, frozen=True):
    """The same code twice: as creating the match gives it, and as joining takes it."""

    join_code: str | None
    code: str | None


class Lobby(NarratedResource):
    @documented("listOpenMatches", query=OpenQuery, answer=Page[Match])
    @action(detail=False, permission_classes=[AllowAny])
    def open(self, request: Request) -> Reply:
        """List open matches

        Those with an open seat that their hosts chose to list. Joining one needs no code.
        """
        listed = listed_matches(self.viewer_id).joinable()
        return reply(page_of_matches(request, self.query(OpenQuery), listed))

    @documented("joinByCode", body=JoinByCodeBody, answer=Moved)
    @action(detail=False, methods=["post"], url_path="join")
    @idempotent
    @counts_wrong_codes
    def join_by_code(self, request: Request) -> Reply:
        """Join by the code alone"""
        body = self.body(JoinByCodeBody)
        match_id = join_codes.match_with_code(self.caller, body["code"])
        return Reply(joins.join(self.caller, match_id, JoinRequest(**body)).answer())

    @documented("join", body=JoinBody, answer=Moved)
    @action(detail=True, methods=["post"])
    @idempotent
    @counts_wrong_codes
    def join(self, request: Request, id: str) -> Reply:
        """Join a match

        Takes your invitation, or else an open seat, which needs the code unless the match is
        listed or you are its host. With `late_arrivals` a seat is added, during play too; and
        someone who left gets their own seat back, with no code.
        """
        wanted = JoinRequest(**self.body(JoinBody))
        return Reply(joins.join(self.caller, self.match_id(), wanted).answer())

    @documented("getJoinCode", answer=JoinCode)
    @action(detail=True)
    def code(self, request: Request, id: str) -> Reply:
        """Read the join code

        For the host; and, during play with `late_arrivals`, for any seat that is in.
        """
        code = join_codes.code_for(self.caller, self.snapshot())
        return reply(JoinCode(code, code))

    @documented("start", answer=Moved)
    @action(detail=True, methods=["post"])
    @idempotent
    def start(self, request: Request, id: str) -> Reply:
        """Start with the seats taken so far, as the host

        Open and invited seats go, and the others are numbered afresh.
        """
        self.body(Body)
        return Reply(seat_changes.start_early(self.caller, self.match_id()).answer())

    @documented("freeSeat", body=FreeBody, answer=Moved)
    @action(detail=True, methods=["post"])
    @idempotent
    def free(self, request: Request, id: str) -> Reply:
        """Open a seat of a waiting match again, as the host"""
        seat = self.body(FreeBody)["seat"]
        return Reply(seat_changes.free_seat(self.caller, self.match_id(), seat).answer())

    @documented("inviteBack", body=InviteBody, answer=Match)
    @action(detail=True, methods=["post"])
    @idempotent
    def invite(self, request: Request, id: str) -> Reply:
        """Let someone who was removed join again

        With `late_arrivals`, for those who may `finish` the match.
        """
        seat = self.body(InviteBody)["seat"]
        return reply(Match.of(joins.invite_back(self.caller, self.match_id(), seat)))

    @documented("rematch", answer=Moved, status=201, also={200: schema_of(Moved)})
    @action(detail=True, methods=["post"])
    @idempotent
    def rematch(self, request: Request, id: str) -> Reply:
        """Ask for a rematch

        The first player to ask makes and hosts it (201), with a new secret and the other accounts
        invited. For the others, asking takes their invitation, or a seat that they declined (200).
        Asking makes another if the last was called off in its lobby, or was played without you.
        """
        self.body(Body)
        change, made = rematch(self.caller, self.match_id())
        location = self.link(f"matches/{change.after.match.id}")
        return Reply(change.answer(201 if made else 200, location))

    @documented("getRematch", answer=Match)
    @rematch.mapping.get
    def read_rematch(self, request: Request, id: str) -> Reply:
        """Read a match's latest rematch

        404 if nobody has asked for one.
        """
        if (made := rematch_id(self.snapshot().match.id)) is None:
            raise NotFound("Nobody has asked for a rematch of this match.")
        return reply(Match.of(check_may_read(read_match(made), self.viewer)))
