"""`?narrate=true`: sentences are added on the way out, so none is stored with an answer."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec
from django.db import Error
from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import MatchResource
from games.narration.cast import Cast, in_plain_words
from games.narration.documents import document_of, narrated_match
from games.rules.refusals import Refusal
from players.core.api.answers import Answer, Reply
from players.core.problems import Conflict, Forbidden, Invalid, NotFound, Problem, StaleVersion


class NarratedResource(MatchResource):
    def tag_sent_for(self, etag: str) -> str:
        """Narrated, the same match is other bytes."""
        return f'{etag[:-1]}-told"' if self.narrates and etag else etag

    def finalize_response(  # type: ignore[override]
        self, request: Request, response: HttpResponseBase, *args: Any, **kwargs: Any
    ) -> HttpResponseBase:
        if self.narrates and isinstance(response, Reply):
            return Reply(self._narrated(response.answer))
        return super().finalize_response(request, response, *args, **kwargs)

    def handle_exception(self, exc: Exception) -> Response:
        if self.narrates and isinstance(exc, StaleVersion):
            exc.detail = "The match has moved on. Look at it, and try again."
        elif self.narrates and isinstance(exc, Refusal):
            exc.args = (in_plain_words(str(exc), self._cast()),)
        elif self.narrates and isinstance(exc, Conflict | Forbidden | Invalid | NotFound):
            exc.detail = in_plain_words(exc.detail, self._cast())
        return super().handle_exception(exc)

    def _narrated(self, answer: Answer) -> Answer:
        """The answer may be a match, a page of matches, or something with nothing to tell."""
        told = msgspec.json.decode(answer.body)
        if "awaiting" in told:
            told = narrated_match(told)
        elif "results" in told:
            told["results"] = [narrated_match(each) for each in told["results"]]
        return replace(answer, body=msgspec.json.encode(told), etag=self.tag_sent_for(answer.etag))

    def _cast(self) -> Cast:
        """Nobody, if the caller may not read the match or the database is away."""
        with suppress(Problem, Refusal, Error):
            if "id" in self.kwargs:
                return Cast.of(document_of(self.snapshot()))
        return Cast([])
