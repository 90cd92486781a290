"""Reading and parsing the body of an API request."""

import io
import re
from collections.abc import Callable, Mapping
from typing import IO, Any

import msgspec
from django.http import HttpRequest, HttpResponseBase
from gunicorn.http.errors import ParseException
from rest_framework.parsers import BaseParser

from config.http.problems import problem_response
from players.core.problems import Malformed, TooLarge

LARGEST_BODY = 64 * 1024
DEEPEST_NESTING = 16
#: The parser would call this truncated input.
LONE_SURROGATE = re.compile(rb"\\ud[89ab]..(?!\\ud[c-f])", re.IGNORECASE)


class ReadBodies:
    """Read the body before the view runs, so that a slow sender holds no database connection.

    One byte past the limit is enough for the parser to refuse it in its turn.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method in ("POST", "PATCH") and request.path_info.startswith("/api/"):
            # Django takes a body with no Content-Length for an empty one.
            chunked = "chunked" in request.META.get("HTTP_TRANSFER_ENCODING", "").lower()
            stream = request.META["wsgi.input"] if chunked else request
            try:
                body = stream.read(LARGEST_BODY + 1)
            except (OSError, ParseException):
                return problem_response(Malformed("The body broke off. Send it again, whole."))
            request._body, request._stream = body, io.BytesIO(body)
            request.META["CONTENT_LENGTH"] = len(body)
        return self.get_response(request)


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(LARGEST_BODY + 1)
        if len(body) > LARGEST_BODY:
            raise TooLarge(f"A body is at most {LARGEST_BODY // 1024} KiB. Send a smaller one.")
        try:
            value = msgspec.json.decode(body)
            if not _is_deeper_than(DEEPEST_NESTING, value):
                return value
        except RecursionError:
            pass
        except (msgspec.DecodeError, ValueError) as error:
            cause = "It has half a surrogate pair" if LONE_SURROGATE.search(body) else str(error)
            raise Malformed(f"Send JSON in UTF-8. {cause.rstrip('.')}.") from None
        raise Malformed(f"The body is nested more than {DEEPEST_NESTING} deep. Send a flatter one.")


def _is_deeper_than(depth: int, value: Any) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_is_deeper_than(depth - 1, each) for each in inner)
