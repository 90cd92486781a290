"""Serving the schema and its interactive page."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularSwaggerView
from rest_framework.request import Request

from config.http.problems import problem_response, wrong_method
from players.core.problems import Invalid

RENDERERS: dict[str, Any] = {"json": OpenApiJsonRenderer, "yaml": OpenApiYamlRenderer}


@cache
def rendered_schema(format: str) -> bytes:
    """Made once a process, because making it would hold up other requests."""
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return bytes(RENDERERS[format]().render(schema, renderer_context={}))


@csrf_exempt
def schema(request: HttpRequest) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        return wrong_method(["GET", "HEAD"])
    wants_json = "json" in request.headers.get("Accept", "")
    format = request.GET.get("format", "json" if wants_json else "yaml")
    if format not in RENDERERS:
        return problem_response(Invalid.parameter("format", "Give json or yaml."))
    return HttpResponse(rendered_schema(format), RENDERERS[format].media_type)


class Docs(SpectacularSwaggerView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """It is one page, whatever was asked for."""
        return super().perform_content_negotiation(request, force=True)
