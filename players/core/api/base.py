"""The base of every viewset: who is calling, what they sent, and doing it only once."""

import re
from collections.abc import Callable
from typing import Any, ClassVar
from uuid import UUID

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.viewsets import ViewSet

from players.core.api.answers import Reply
from players.core.api.fields import UUID_PATTERN, Body, Query, validated
from players.core.problems import Invalid, NotFound, Unauthenticated
from players.idempotency import Attempt, once
from players.tokens import Caller

KEY_PATTERN = r"^[ -~]{1,255}$"
NO_TOKEN = "Send Authorization: Bearer <token>. POST /players gives one."


class Resource(ViewSet):
    #: Anything reaches the view, so that a bad id is refused in its turn, as a problem.
    lookup_value_regex = "[^/]+"
    lookup_field = "id"
    #: The actions that need no token.
    public: ClassVar[frozenset[str]] = frozenset()
    #: The actions that see to `Idempotency-Key` themselves.
    idempotent_themselves: ClassVar[frozenset[str]] = frozenset()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Rates come first, but they depend on who is calling."""
        self.format_kwarg = None
        self.viewer: Caller | None = None
        try:
            self.viewer = request.auth if isinstance(request.auth, Caller) else None
            if self.viewer is None and self.action and self.action not in self.public:
                raise Unauthenticated(NO_TOKEN)
        except Unauthenticated:
            self.check_throttles(request)
            raise
        self.check_throttles(request)
        keyed = request.method == "POST" and self.action and "HTTP_IDEMPOTENCY_KEY" in request.META
        if keyed and self.viewer and self.action not in self.idempotent_themselves:
            self.post: Callable[..., Reply] = self._only_once(self.post)

    @property
    def caller(self) -> Caller:
        if self.viewer is None:
            raise Unauthenticated(NO_TOKEN)
        return self.viewer

    @property
    def viewer_id(self) -> UUID | None:
        return self.viewer.id if self.viewer else None

    def body(self, kind: type[Body]) -> dict[str, Any]:
        return validated(kind, self._sent())

    def query(self, kind: type[Query]) -> dict[str, Any]:
        return validated(kind, self.request.query_params.dict())

    def attempt(self) -> Attempt | None:
        key = self.request.META.get("HTTP_IDEMPOTENCY_KEY")
        if key is None:
            return None
        sent = self._sent()
        if not re.fullmatch(KEY_PATTERN, key):
            raise Invalid.parameter("Idempotency-Key", "Give 1 to 255 printable ASCII characters.")
        return Attempt.of(self.caller.id, key, self.request.path, sent)

    def link(self, path: str) -> str:
        return self.request.build_absolute_uri(f"/api/v1/{path}")

    def finalize_response(  # type: ignore[override]
        self, request: Request, response: HttpResponseBase, *args: Any, **kwargs: Any
    ) -> HttpResponseBase:
        """Every answer is rendered already, and none varies by `Accept`."""
        return response

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {}

    def _sent(self) -> Any:
        return self.request.data if self.request.stream else {}

    def _only_once(self, handler: Callable[..., Reply]) -> Callable[..., Reply]:
        def handle(*args: Any, **kwargs: Any) -> Reply:
            attempt = self.attempt()
            assert attempt is not None
            return Reply(once(attempt, lambda: handler(*args, **kwargs).answer))

        return handle


def id_in_path(text: str, what: str) -> UUID:
    if not UUID_PATTERN.fullmatch(text):
        raise NotFound(f"There is no such {what}. Its id is a UUID.")
    return UUID(text)


def slug_in_path(text: str, what: str) -> str:
    if not re.fullmatch(r"[-\w]{1,50}", text, re.ASCII):
        raise NotFound(f"There is no such {what}.")
    return text
