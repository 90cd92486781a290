"""Sending a long answer piece by piece, and sparing a reader one that it already has."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header

from players.core.db.retries import give_back_the_connection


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


def download(pieces: Iterable[bytes], filename: str, content_type: str) -> StreamingHttpResponse:
    """`pieces` must hold no cursor open between pieces: page by key instead."""
    return StreamingHttpResponse(
        _holding_no_connection(pieces),
        content_type=content_type,
        headers={
            "Content-Disposition": content_disposition_header(True, filename),
            "Cache-Control": "private, no-cache",
        },
    )


def _holding_no_connection(pieces: Iterable[bytes]) -> Iterator[bytes]:
    # A reader may take its time over each piece, and the pool is small.
    for piece in pieces:
        give_back_the_connection()
        yield piece
