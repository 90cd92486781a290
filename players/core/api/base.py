"""The base of every viewset: who is calling, and what they sent."""

import re
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import HttpResponseBase
from rest_framework.exceptions import NotAuthenticated, PermissionDenied
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import BasePermission, IsAuthenticated
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.viewsets import ViewSet

from players.core.api.fields import (
    UUID_PATTERN,
    Body,
    Query,
    check_parameters,
    parameters,
    validated,
)
from players.core.caller import Caller
from players.core.problems import NotFound, Unauthenticated
from players.core.rates.addresses import address_of
from players.core.rates.counters import spend


def token_except_for(*actions: str) -> type[BasePermission]:
    class TokenOrOpenAction(IsAuthenticated):
        def has_permission(self, request: Request, view: Any) -> bool:
            return view.action in actions or super().has_permission(request, view)

    return TokenOrOpenAction


class Router(SimpleRouter):
    """A path works with or without a final slash, with no redirect."""

    def __init__(self) -> None:
        super().__init__()
        self.trailing_slash = "/?"


class AlwaysJson(DefaultContentNegotiation):
    """Each route has one kind of answer, so `Accept` is no reason to refuse a request."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class Resource(ViewSet):
    #: Anything reaches the view, so that a bad id is refused in its turn, as a problem.
    lookup_value_regex = "[^/]+"
    lookup_field = "id"
    content_negotiation_class = AlwaysJson
    viewer: Caller | None = None
    #: The parameters that all of its routes take, besides those that each has `documented`.
    shared_query: type[Query] = Query

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """DRF would let a refused request off its rates, and tokens could be tried without end."""
        try:
            super().initial(request, *args, **kwargs)
        except (Unauthenticated, NotAuthenticated, PermissionDenied):
            self.check_throttles(request)
            raise
        if self.action in (None, "metadata"):
            return
        route = getattr(self, self.action)
        if self.viewer and self.viewer.scopes is not None:
            self.viewer.check_scope(*getattr(route, "scopes", ()))
        if request._request.META.get("QUERY_STRING"):
            declared = getattr(route, "query", Query)
            check_parameters(request.query_params, declared, self.shared_query)

    def perform_authentication(self, request: Request) -> None:
        self.viewer = request.auth if isinstance(request.auth, Caller) else None

    def check_permissions(self, request: Request) -> None:
        """A method that the route lacks is a 405, whoever asks."""
        if self.action not in (None, "metadata"):
            super().check_permissions(request)

    @property
    def caller(self) -> Caller:
        if self.viewer is None:
            raise NotAuthenticated
        return self.viewer

    @property
    def viewer_id(self) -> UUID | None:
        return self.viewer.id if self.viewer else None

    def sent(self) -> Any:
        """The body as it came. An empty one is an empty object."""
        return self.request.data if self.request.stream else {}

    def body(self, kind: type[Body]) -> dict[str, Any]:
        return validated(kind, self.sent())

    def query(self, kind: type[Query]) -> dict[str, Any]:
        return parameters(kind, self.request.query_params)

    def spend(self, rate: str) -> None:
        """Count one against a rate in the settings: the account's, or else the address's."""
        if settings.RATE_LIMITS and self.viewer:
            spend(rate, str(self.viewer.id), self.viewer.allowance)
        elif settings.RATE_LIMITS:
            spend(rate, address_of(self.request))

    def link(self, path: str) -> str:
        return self.request.build_absolute_uri(f"/api/v1/{path}")

    def finalize_response(  # type: ignore[override]
        self, request: Request, response: HttpResponseBase, *args: Any, **kwargs: Any
    ) -> HttpResponseBase:
        """Only DRF's own `Response` has yet to be rendered."""
        if isinstance(response, Response):
            return super().finalize_response(request, response, *args, **kwargs)
        # DRF leaves a view in cycles with its request and its handlers. Left to the cycle
        # collector, they would cost a worker a twelfth of its time.
        request.parser_context = {}
        for method in self.action_map:
            vars(self).pop(method, None)
        return response

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {}


def id_in_path(text: str, what: str) -> UUID:
    if not UUID_PATTERN.fullmatch(text):
        raise NotFound(f"There is no such {what}. Its id is a UUID.")
    return UUID(text)


def slug_in_path(text: str, what: str) -> str:
    if not re.fullmatch(r"[-\w]{1,50}", text, re.ASCII):
        raise NotFound(f"There is no such {what}.")
    return text
