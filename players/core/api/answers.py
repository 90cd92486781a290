"""Turning a value into an HTTP response."""

from dataclasses import dataclass
from typing import Any

import msgspec
from django.http import HttpResponse


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    body: bytes
    etag: str = ""
    location: str = ""
    #: It holds a token or a ticket, and so is never stored.
    secret: bool = False


class Reply(HttpResponse):
    """JSON that is already encoded, and that can be stored and sent again."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer.body, "application/json", answer.status)
        self.answer = answer
        self.headers["Cache-Control"] = "no-store" if answer.secret else "private, no-cache"
        self.headers["Content-Length"] = len(answer.body)
        if answer.etag:
            self.headers["ETag"] = answer.etag
        if answer.location:
            self.headers["Location"] = answer.location


def reply(value: Any, status: int = 200, *, location: str = "", secret: bool = False) -> Reply:
    return Reply(Answer(status, msgspec.json.encode(value), location=location, secret=secret))
