"""Keeping codes, many of which are short enough to say aloud, from being guessed."""

from functools import wraps
from typing import Any, cast

from django.conf import settings

from players.api.idempotent import Action
from players.core.api.answers import Reply
from players.core.api.base import Resource
from players.core.problems import WrongCode
from players.core.rates.addresses import address_of
from players.core.rates.counters import refund, spend


def counts_wrong_codes(action: Action) -> Action:
    """A body with a `code` is a guess.

    It is counted before it is judged, and taken off again unless it was wrong. So guesses sent
    together cannot all pass before the first is counted, and at the limit a right code waits like
    a wrong one, which it would otherwise give away.
    """

    @wraps(action)
    def handle(view: Resource, *args: Any, **kwargs: Any) -> Reply:
        if not (settings.RATE_LIMITS and isinstance(sent := view.sent(), dict) and "code" in sent):
            return action(view, *args, **kwargs)
        guessers = [("wrong_codes", str(view.viewer.id))] if view.viewer else []
        guessers.append(("wrong_codes_by_address", address_of(view.request)))
        allowance = view.viewer.allowance if view.viewer else 1
        counted = []
        try:
            for name, who in guessers:
                counted.append((name, who))
                spend(name, who, allowance)
            return action(view, *args, **kwargs)
        except WrongCode:
            counted.clear()
            raise
        finally:
            for name, who in counted:
                refund(name, who, allowance)

    return cast(Action, handle)
