"""Which rates a request to the API counts against."""

from typing import Any

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from players.core.rates.addresses import address_of
from players.core.rates.counters import spend

#: Promoting a guest makes an account too, and each account has a rate of its own.
MAKE_AN_ACCOUNT = {("player", "create"), ("player", "promote")}


class Rates(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        """A refusal is raised, since DRF's own would not say which limit was met."""
        if not settings.RATE_LIMITS:
            return True
        caller, address = getattr(view, "viewer", None), address_of(request._request)
        if caller:
            # By account, since an account can make itself more tokens.
            spend("account", str(caller.id), caller.allowance)
        elif request.META.get("HTTP_AUTHORIZATION"):
            spend("bad_tokens", address)
            return True
        else:
            spend("anonymous", address)
        if (getattr(view, "basename", None), getattr(view, "action", None)) in MAKE_AN_ACCOUNT:
            spend("sign_ups", address, caller.allowance if caller else 1)
        return True
