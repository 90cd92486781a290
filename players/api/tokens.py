"""A token for each device and each app."""

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from players.api import shapes
from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.base import Resource, id_in_path
from players.core.api.fields import Body, Query, Text
from players.core.api.openapi import documented
from players.core.api.pages import Page, PageQuery, page_of
from players.core.scopes import SCOPES
from players.models import Token
from players.tokens import issue_another_token, revoke_other_tokens, revoke_token


class Limits(Body):
    scopes = serializers.ListField(
        child=serializers.ChoiceField(
            list(SCOPES), error_messages={"invalid_choice": f"Give {' or '.join(SCOPES)}."}
        ),
        required=False,
        max_length=10,
        help_text="For a limited token, which always has `read`. Without them, the token holds "
        "the whole account.",
    )


class Label(Body):
    label = Text(  # type: ignore[assignment]
        max_length=40, default="", allow_blank=True, help_text="Which device it is for."
    )


class NewToken(Label, Limits):
    pass


class Revocation(Query):
    keep_recovery_code = serializers.BooleanField(
        default=False, help_text="For signing out: the code stays good though no token is left."
    )


class Tokens(Resource):
    @documented("listTokens", query=PageQuery, answer=Page[shapes.Token])
    def list(self, request: Request) -> Reply:
        """List your tokens"""
        return reply(
            page_of(
                request,
                self.query(PageQuery),
                Token.objects.filter(player=self.caller.id),
                ("created_at", "id"),
                lambda tokens: [shapes.Token.of(token, self.caller) for token in tokens],
            )
        )

    @documented("createToken", body=NewToken, answer=shapes.IssuedToken, status=201)
    @idempotent
    def create(self, request: Request) -> Reply:
        """Get a token for another device, or a limited one for a script"""
        token, text = issue_another_token(self.caller, **self.body(NewToken))
        return reply(shapes.IssuedToken.of(token, self.caller, text), 201, secret=True)

    @documented("revokeOtherTokens", status=204)
    def destroy_others(self, request: Request) -> HttpResponse:
        """Sign out everywhere else

        It ends every other token, all your codes, and every webhook that this token did not make.
        """
        revoke_other_tokens(self.caller)
        return HttpResponse(status=204)

    @documented("revokeToken", query=Revocation, status=204)
    def destroy(self, request: Request, id: str) -> HttpResponse:
        """Revoke a token

        Revoking your last one also ends your codes and webhooks, and so locks you out until an
        operator issues another. A limited token may revoke only itself.
        """
        revoke_token(self.caller, id_in_path(id, "token"), **self.query(Revocation))
        return HttpResponse(status=204)
