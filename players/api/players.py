"""Signing up, names and guests."""

from rest_framework.decorators import action
from rest_framework.request import Request

from games.leagues.access import may_see_player
from players import accounts
from players.api import shapes
from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.base import Resource, id_in_path, token_except_for
from players.core.api.fields import Body, Name
from players.core.api.openapi import documented
from players.core.api.pages import Page, PageQuery, page_of
from players.core.problems import NotFound
from players.models import Player


class PlayerName(Body):
    name = Name(help_text="1 to 40 characters of any script. Names need not be unique.")


def player_in_path(view: Resource, id: str) -> Player:
    """The player with this id; `me` is the token's own."""
    player = Player.objects.filter(id=view.caller.id if id == "me" else id_in_path(id, "player"))
    if (found := player.first()) and may_see_player(view.viewer_id, found):
        return found
    raise NotFound("There is no such player.")


def _rename(view: Resource, id: str) -> Reply:
    name = view.body(PlayerName)["name"]
    return reply(shapes.Player.of(accounts.rename(view.caller, player_in_path(view, id), name)))


class Me(Resource):
    """/players/me. It is routed by `games`, which adds the actions that reach into history."""

    @documented("getMe", answer=shapes.Player)
    def retrieve(self, request: Request) -> Reply:
        """Read your own player"""
        return reply(shapes.Player.of(player_in_path(self, "me")))

    @documented("renameMe", body=PlayerName, answer=shapes.Player)
    def partial_update(self, request: Request) -> Reply:
        """Change your name"""
        return _rename(self, "me")


class Players(Resource):
    permission_classes = [token_except_for("create", "retrieve")]

    @documented("createPlayer", body=PlayerName, answer=shapes.PlayerWithToken, status=201)
    @idempotent
    def create(self, request: Request) -> Reply:
        """Sign up

        Keep the token: it is stored hashed, and cannot be shown again.
        """
        player, token = accounts.sign_up(self.body(PlayerName)["name"])
        signed_up = shapes.PlayerWithToken.of(player, token)
        return reply(signed_up, 201, location=self.link(f"players/{player.id}"), secret=True)

    @documented("getPlayer", answer=shapes.Player)
    def retrieve(self, request: Request, id: str) -> Reply:
        """Read a player"""
        return reply(shapes.Player.of(player_in_path(self, id)))

    @documented("renamePlayer", body=PlayerName, answer=shapes.Player)
    def partial_update(self, request: Request, id: str) -> Reply:
        """Rename one of your guests"""
        return _rename(self, id)

    @documented("listGuests", query=PageQuery, answer=Page[shapes.Guest])
    @action(detail=False, url_path="me/guests")
    def guests(self, request: Request) -> Reply:
        """List your guests"""
        return reply(
            page_of(
                request,
                self.query(PageQuery),
                Player.objects.filter(host=self.caller.id),
                ("created_at", "id"),
                lambda guests: [shapes.Guest.of(guest, guest.reference) for guest in guests],
            )
        )

    @documented("promoteGuest", answer=shapes.PlayerWithToken)
    @action(detail=True, methods=["post"])
    @idempotent
    def promote(self, request: Request, id: str) -> Reply:
        """Make a guest an account

        It keeps its history, and your token no longer acts for it.
        """
        self.body(Body)
        player, token = accounts.promote(self.caller, player_in_path(self, id))
        return reply(shapes.PlayerWithToken.of(player, token), secret=True)
