"""`Idempotency-Key` on a route."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from players.core.api.answers import Reply
from players.core.api.base import Resource
from players.core.problems import Invalid
from players.idempotency import Attempt, once

Action = TypeVar("Action", bound=Callable[..., Reply])

KEY_PATTERN = r"^[ -~]{1,255}$"


def idempotent(action: Action) -> Action:
    """Given a key, the action runs in one transaction with the storing of its answer."""

    @wraps(action)
    def handle(view: Resource, *args: Any, **kwargs: Any) -> Reply:
        if attempt := attempt_of(view):
            return Reply(once(attempt, lambda: action(view, *args, **kwargs).answer))
        return action(view, *args, **kwargs)

    return cast(Action, handle)


def attempt_of(view: Resource) -> Attempt | None:
    key = view.request.META.get("HTTP_IDEMPOTENCY_KEY")
    if key is None or view.viewer is None or view.request.method != "POST":
        return None
    sent = view.sent()
    if not re.fullmatch(KEY_PATTERN, key):
        raise Invalid.parameter("Idempotency-Key", "Give 1 to 255 printable ASCII characters.")
    return Attempt.of(view.viewer.id, key, view.request.path, sent)
