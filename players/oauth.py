"""Sign in with Trey: OAuth 2's authorization code grant with PKCE, on Authlib.

An app has no registration and no secret. Its `client_id` is the name that it gives itself.
"""

import re
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urlsplit

from authlib.integrations.django_oauth2.requests import DjangoOAuth2Request
from authlib.oauth2 import rfc6749, rfc7009, rfc7636, rfc9207
from authlib.oauth2.base import OAuth2Error
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict

from players import sign_in_codes, tokens
from players.core.caller import Caller
from players.core.problems import Invalid, LimitReached, NotFound
from players.core.scopes import SCOPES, Scope, with_read
from players.models import SignInCode, Token
from players.names import name_fault

LONGEST_REDIRECT = 1000
# Only characters that every browser reads alike, so the host that is shown is the host that is
# reached. An app's own scheme is a domain name in reverse (RFC 8252), which `javascript` is not.
REDIRECT = re.compile(
    r"""(
        https://([a-z0-9.-]+|\[[0-9a-f:]+])(:\d{1,5})?(?=[/?]|$)
        | http://(localhost|127\.0\.0\.1|\[::1])(:\d{1,5})?(?=[/?]|$)
        | [a-z][a-z0-9+-]*(\.[a-z0-9+-]+)+:(?=/)
    )[\w.~:/?@!$&'()*+,;=%-]*""",
    re.VERBOSE | re.ASCII | re.IGNORECASE,
)
#: An address that had one of these already would give the app two.
ANSWERED_WITH = {"code", "state", "iss", "error"}
BAD_NAME = "Give the app's name as client_id, in 1 to 40 plain characters."
BAD_SCOPE = f"Give as scope any of {', '.join(SCOPES)}, with spaces between."
BAD_REDIRECT = (
    "Give a redirect_uri with no fragment: https, http on localhost or 127.0.0.1, or the app's "
    "own scheme, such as com.example.app:/done. Its query may not hold code, state, iss or error."
)

Request = rfc6749.OAuth2Request["App", Any]


@dataclass(frozen=True)
class Consent:
    """What the consent page shows. `app` is the app's own claim."""

    app: str
    returns_to: str
    scopes: dict[Scope, str]
    denied_url: str


def issuer_of(request: HttpRequest) -> str:
    """A client refuses an answer whose `iss` is not the `issuer` of the metadata."""
    return request.build_absolute_uri("/")[:-1]


def consent_to(request: HttpRequest) -> Consent:
    """A fault is raised, and never redirected: nobody has vouched for the app's address."""
    server = Server(request)
    grant = server.checked_grant(request)
    address = urlsplit(grant.request.payload.redirect_uri)
    return Consent(
        app=grant.request.client.name,
        returns_to=address.netloc if address.scheme in ("http", "https") else f"{address.scheme}:",
        scopes={scope: SCOPES[scope] for scope in with_read(grant.request.scope.split())},
        denied_url=server.create_authorization_response(request, None, grant)["Location"],
    )


def authorize(request: HttpRequest, caller: Caller, query: str) -> str:
    """The player has allowed what `query` asks. Returns the app's address, with a code."""
    asked = copy(request)
    asked.method, asked.GET, asked.POST = "GET", QueryDict(query.removeprefix("?")), QueryDict()
    server = Server(request)
    grant = server.checked_grant(asked)
    return server.create_authorization_response(asked, caller, grant)["Location"]


@transaction.atomic
def exchange_code(request: HttpRequest) -> HttpResponse:
    return _unless_a_form(request) or Server(request).create_token_response(request)


def revoke(request: HttpRequest) -> HttpResponse:
    refusal = _unless_a_form(request)
    return refusal or Server(request).create_endpoint_response("revocation", request)


def _unless_a_form(request: HttpRequest) -> HttpResponse | None:
    """The rest of the API takes JSON, which Authlib would take for an empty form."""
    if request.content_type != "application/json":
        return None
    why = "Send the body as application/x-www-form-urlencoded."
    return JsonResponse({"error": "invalid_request", "error_description": why}, status=400)


@dataclass(frozen=True)
class App(rfc6749.ClientMixin):
    name: str

    def get_client_id(self) -> str:
        return self.name

    def get_default_redirect_uri(self) -> None:
        return None

    def get_allowed_scope(self, scope: str | None) -> str:
        return " ".join(with_read((scope or "").split()))

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        if len(redirect_uri) > LONGEST_REDIRECT or not REDIRECT.fullmatch(redirect_uri):
            return False
        try:
            address = urlsplit(redirect_uri)
            address.port  # noqa: B018
        except ValueError:
            return False
        return ANSWERED_WITH.isdisjoint(parse_qs(address.query, keep_blank_values=True))

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return method == "none"

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type == "authorization_code"


@dataclass(frozen=True)
class Code(rfc6749.AuthorizationCodeMixin):
    row: SignInCode
    code_challenge_method = "S256"

    @property
    def code_challenge(self) -> str:
        return self.row.challenge

    def get_redirect_uri(self) -> str:
        return self.row.redirect_uri

    def get_scope(self) -> str:
        return " ".join(self.row.scopes or ())


class CodeGrant(rfc6749.AuthorizationCodeGrant[App, Any, Code]):
    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]

    def save_authorization_code(self, code: str, request: Request) -> None:
        asked = request.payload.data
        sign_in_codes.store_app_code(
            request.user,
            code,
            scopes=with_read((request.scope or "").split()),
            app=request.client.name,
            redirect_uri=asked["redirect_uri"],
            challenge=asked["code_challenge"],
        )

    def query_authorization_code(self, code: str, client: App) -> Code | None:
        row = sign_in_codes.app_code(code, client.name)
        return Code(row) if row else None

    def authenticate_user(self, authorization_code: Code) -> SignInCode:
        return authorization_code.row

    def delete_authorization_code(self, authorization_code: Code) -> None:
        """The row stays, marked with its token, so that a second use can revoke that token."""


class S256Only(rfc7636.CodeChallenge):
    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]


@dataclass(frozen=True)
class AppToken(rfc6749.TokenMixin):
    row: Token

    def check_client(self, client: App) -> bool:
        return self.row.scopes is not None and self.row.label == client.name


class Revocation(rfc7009.RevocationEndpoint[App, Any, AppToken]):
    CLIENT_AUTH_METHODS = ["none"]

    def query_token(self, token_string: str, token_type_hint: str) -> AppToken | None:
        row = Token.objects.filter(digest=tokens.digest_of(token_string)).first()
        return AppToken(row) if row else None

    def revoke_token(self, token: AppToken, request: Request) -> None:
        row = token.row
        with suppress(NotFound):
            tokens.revoke_token(Caller(row.player_id, row.id, scopes=row.scopes), row.id)


@dataclass
class Issuer(rfc9207.IssuerParameter):
    origin: str

    def get_issuer(self) -> str:
        return self.origin


class Server(rfc6749.AuthorizationServer[App, Any, HttpResponse]):
    defer_anonymous_errors = False

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(scopes_supported=list(SCOPES))
        self.register_grant(CodeGrant, [S256Only()])
        self.register_endpoint(Revocation)
        self.register_extension(Issuer(issuer_of(request)))
        self.register_token_generator("default", _new_token)

    def checked_grant(self, request: HttpRequest) -> Any:
        if (app := self.query_client(request.GET.get("client_id", ""))) is None:
            raise Invalid.at("query", detail=BAD_NAME)
        if not app.check_redirect_uri(request.GET.get("redirect_uri", "")):
            raise Invalid.at("query", detail=BAD_REDIRECT)
        try:
            return self.get_consent_grant(request)
        except rfc6749.InvalidScopeError:
            raise Invalid.at("query", detail=BAD_SCOPE) from None
        except OAuth2Error as error:
            raise Invalid.at("query", detail=f"{error.error}: {error.description}") from None

    def query_client(self, client_id: str) -> App | None:
        return None if name_fault(client_id) or client_id != client_id.strip() else App(client_id)

    def save_token(self, token: dict[str, Any], request: Request) -> None:
        """`_new_token` has stored it."""

    def create_oauth2_request(self, request: HttpRequest) -> Request:
        return DjangoOAuth2Request(request)

    def handle_response(
        self, status: int | None, body: dict[str, Any] | str | None, headers: list[tuple[str, str]]
    ) -> HttpResponse:
        response = JsonResponse(body) if isinstance(body, dict) else HttpResponse(body)
        response.status_code = status or 200
        for name, value in headers:
            response[name] = value
        return response

    def send_signal(self, name: str, *args: Any, **kwargs: Any) -> None:
        pass


def _new_token(user: SignInCode, scope: str, request: Request, **_: Any) -> dict[str, Any]:
    try:
        text = sign_in_codes.exchange(user, user.app)
    except LimitReached as full:
        raise rfc6749.InvalidGrantError(full.detail) from None
    return {"access_token": text, "token_type": "Bearer", "scope": scope}
