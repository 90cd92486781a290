"""Locking a name out of the admin, at one address, after too many wrong passwords."""

import math

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from config.http.problems import refusal_page
from players.core.problems import RateLimited


def locked_out(request: HttpRequest, *context: object) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    detail = f"Too many wrong passwords. Try again in {math.ceil(seconds / 60)} min."
    return refusal_page(RateLimited(detail, seconds))
