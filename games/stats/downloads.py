"""Sending a long export piece by piece."""

from collections.abc import Iterable, Iterator

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from players.core.db.retries import give_back_the_connection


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
