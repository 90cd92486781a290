"""Sparing a reader the answer that it already has."""

import hashlib
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response


def digest_tag(body: bytes) -> str:
    """Made from the bytes themselves, so that no change can be overlooked."""
    return f'"{hashlib.blake2b(body, digest_size=12).hexdigest()}"'


def tagged(request: Any, response: HttpResponseBase) -> HttpResponseBase:
    """The response with an ETag, or a 304. A streamed one keeps whatever ETag it has."""
    if isinstance(response, HttpResponse):
        response["ETag"] = digest_tag(response.content)
    if "ETag" not in response:
        return response
    return get_conditional_response(request, response["ETag"], response=response) or response  # type: ignore[arg-type]
