"""The short way from a request to an API view, past all the middleware that serves browsers."""

from collections.abc import Callable
from functools import lru_cache

from django.http import HttpRequest, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.urls import resolve

API_PREFIX = "/api/"

#: A match's few paths come again with every move, and trying the routes in turn costs more.
_resolve = lru_cache(maxsize=2048)(resolve)


class ApiShortcut:
    """Middleware that is listed below this never sees a request to the API."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(API_PREFIX):
            return self.get_response(request)
        # Links would refuse an unknown host only after the work was done.
        request.get_host()
        route = request.resolver_match = _resolve(request.path_info)
        response: HttpResponseBase = route.func(request, *route.args, **route.kwargs)
        return response.render() if isinstance(response, SimpleTemplateResponse) else response
