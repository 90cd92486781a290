"""Using gunicorn's C parser for a sound request that came in one piece, as nearly all do.

It would buffer 800 kB of an endless first line and then blame the headers, and it calls too many
headers malformed. gunicorn's Python parser refuses those at once and by the right name.
"""

from contextlib import suppress
from typing import Any

from gunicorn.http.errors import ParseException
from gunicorn.http.message import Request
from gunicorn.http.parser import RequestParser

END_OF_HEADERS = b"\r\n\r\n"


class RequestOfEitherParser(Request):  # type: ignore[misc]
    def _parse_fast(self, unreader: Any, received: bytearray) -> Any:
        if END_OF_HEADERS in received:
            with suppress(ParseException):
                return super()._parse_fast(unreader, received)
        return self._parse_python(unreader, received)


def leave_refusals_to_python() -> None:
    RequestParser.mesg_class = RequestOfEitherParser
