"""The limits of everything outside the API: the public pages and the admin."""

from collections.abc import Callable

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponseBase

from config.http.problems import refusal_page
from players.core.problems import RateLimited, TooLarge
from players.core.rates.addresses import address_of
from players.core.rates.counters import spend

LARGEST_ANONYMOUS_FORM = 64 * 1024
LARGEST_FORM = 10 * 1024 * 1024
#: A monitor must get its answer whoever shares its address.
NOT_COUNTED = ("/healthz", "/metrics")
LOG_IN = "/admin/login/"


class LimitPages:
    """Goes after the middleware that says who is logged in, which reads no body."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(NOT_COUNTED):
            try:
                _check_rates(request)
                _check_size(request)
            except (RateLimited, TooLarge) as problem:
                return refusal_page(problem)
        return self.get_response(request)


def _check_rates(request: HttpRequest) -> None:
    if settings.RATE_LIMITS:
        spend("pages", address_of(request))
        # Checking a password is slow on purpose, and the lockout does not see a change of name.
        if request.method == "POST" and request.path_info == LOG_IN:
            spend("logins", address_of(request))


def _check_size(request: HttpRequest) -> None:
    """Django would write an upload of any size to disk, from anyone. It reads no more than
    `Content-Length`, and nothing of a body that has none."""
    size = int(request.META.get("CONTENT_LENGTH") or 0)
    if size <= LARGEST_ANONYMOUS_FORM:
        return
    if size > LARGEST_FORM:
        raise TooLarge(f"A form is at most {LARGEST_FORM // 2**20} MiB. Send a smaller file.")
    if not request.user.is_staff:
        raise TooLarge(f"Log in to send more than {LARGEST_ANONYMOUS_FORM // 1024} KiB.")
    if not connection.in_atomic_block:
        # A slow upload must not keep the connection that looked its sender up.
        connection.close()
