"""The WSGI application."""

import os
import re
from typing import Any

import django
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from config.http.api_shortcut import API_PREFIX

BOUNDARY = re.compile(r';\s*boundary=("[^"]*"|[^;]*)', re.IGNORECASE)


class Application(WSGIHandler):
    def __call__(self, environ: Any, start_response: Any) -> Any:
        # Everything is in UTF-8. Django would decode even the query by whichever of Python's
        # codecs the sender named, and some of those raise or give what no database can store.
        if ";" in (content_type := environ.get("CONTENT_TYPE", "")):
            boundary = BOUNDARY.search(content_type)
            kind = content_type.partition(";")[0]
            environ["CONTENT_TYPE"] = kind + (boundary[0] if boundary else "")
        if not environ["PATH_INFO"].startswith(API_PREFIX):
            return super().__call__(environ, start_response)
        # Django's own way, less its signals: they only close the connection, as is done below.
        response = self.get_response(self.request_class(environ))
        start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
        return [response.content] if isinstance(response, HttpResponse) else response

    def get_response(self, request: Any) -> HttpResponseBase:
        response = super().get_response(request)
        # Django would keep it until the client has taken the whole answer.
        connection.close()
        # The API skips the middleware that would say this, and the answer would go out in chunks.
        if isinstance(response, HttpResponse) and response.status_code not in (204, 304):
            response.setdefault("Content-Length", str(len(response.content)))
        # gunicorn would drop the body too, but with a warning in the log.
        if request.method == "HEAD":
            _drop_the_body(response)
        return response


def _drop_the_body(response: HttpResponseBase) -> None:
    if isinstance(response, StreamingHttpResponse):
        response.streaming_content = ()
    elif isinstance(response, HttpResponse):
        response.content = b""


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

application = Application()
