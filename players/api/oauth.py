"""The routes of Sign in with Trey, but for its consent page, which is in games/pages/play.py.

Each imports `players.oauth` itself, because Authlib is 4 MB that most workers never need.
"""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from msgspec import Struct
from rest_framework.request import Request

from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.base import Resource
from players.core.api.fields import Body, Text
from players.core.api.openapi import documented
from players.core.scopes import SCOPES


class NewAuthorization(Body):
    query = Text(max_length=8000, help_text="The query string that `/oauth/authorize` was given.")


class Authorization(Struct, frozen=True):
    """Send the browser to `redirect_to`, which holds a code for the app."""

    redirect_to: str


class Authorizations(Resource):
    @documented("createAuthorization", body=NewAuthorization, answer=Authorization, status=201)
    @idempotent
    def create(self, request: Request) -> Reply:
        """Allow an app

        The consent page sends this. An app has no use for it.
        """
        from players import oauth

        address = oauth.authorize(request._request, self.caller, **self.body(NewAuthorization))
        return reply(Authorization(address), 201, secret=True)


@require_safe
def metadata(request: HttpRequest) -> HttpResponse:
    """RFC 8414."""
    from players import oauth

    origin = oauth.issuer_of(request)
    return JsonResponse(
        {
            "issuer": origin,
            "authorization_endpoint": f"{origin}/oauth/authorize",
            "token_endpoint": f"{origin}/oauth/token",
            "revocation_endpoint": f"{origin}/oauth/revoke",
            "scopes_supported": list(SCOPES),
            "response_types_supported": ["code"],
            "response_modes_supported": ["query"],
            "grant_types_supported": ["authorization_code"],
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": ["none"],
            "revocation_endpoint_auth_methods_supported": ["none"],
            "authorization_response_iss_parameter_supported": True,
        }
    )


@csrf_exempt
@never_cache
@require_POST
def token_endpoint(request: HttpRequest, revokes: bool = False) -> HttpResponse:
    from players import oauth

    return oauth.revoke(request) if revokes else oauth.exchange_code(request)


#: At the server's root. None of them reads a cookie.
urlpatterns = [
    path(".well-known/oauth-authorization-server", metadata),
    path("oauth/token", token_endpoint),
    path("oauth/revoke", token_endpoint, {"revokes": True}),
]
