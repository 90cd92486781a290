"""Compressing exports, statistics and the schema, for a client that asks.

Nothing else is compressed, since the length of a compressed answer can give away a secret in it.
"""

import re

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

#: A player's own download is left out: a webhook's address in it may hold a secret.
WITHOUT_SECRETS = re.compile(
    r"/api/v1/(schema|schemas/.+|(leagues|matches)/[^/]+/export|.+/stats|.+\.(csv|jsonl))/?"
)


class CompressExports(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_a_download = (
            request.path_info.startswith("/admin/") and "Content-Disposition" in response
        )
        if is_a_download or (
            request.method != "POST" and WITHOUT_SECRETS.fullmatch(request.path_info)
        ):
            return super().process_response(request, response)
        return response
