from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from players.core.caller import Caller
from players.core.problems import Unauthenticated
from players.tokens import caller_with


class BearerToken(BaseAuthentication):
    """A bad token is refused even where none is needed, so that a client finds out at once."""

    def authenticate(self, request: Request) -> tuple[Caller, Caller] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if not header:
            return None
        scheme, _, token = header.partition(" ")
        if scheme.lower() != "bearer":
            raise Unauthenticated("Send the token as Authorization: Bearer <token>.")
        # A view may look the token up itself, in a statement that it needs anyway.
        look_up = getattr((request.parser_context or {}).get("view"), "caller_with", caller_with)
        if caller := look_up(token.strip()):
            return caller, caller
        raise Unauthenticated("This token is unknown or revoked. Use another, or POST /players.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
