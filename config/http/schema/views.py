"""Serving the schema and its interactive page."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularSwaggerView
from rest_framework import serializers
from rest_framework.request import Request

from config.http.problems import problem_response, wrong_method
from players.core.api.fields import Query, check_parameters, parameters
from players.core.problems import Invalid

RENDERERS: dict[str, Any] = {"json": OpenApiJsonRenderer, "yaml": OpenApiYamlRenderer}


class SchemaQuery(Query):
    format = serializers.ChoiceField(
        list(RENDERERS), required=False, error_messages={"invalid_choice": "Give json or yaml."}
    )


@cache
def rendered_schema(format: str) -> bytes:
    """Made once a process, because making it would hold up other requests."""
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return bytes(RENDERERS[format]().render(schema, renderer_context={}))


@csrf_exempt
def schema(request: HttpRequest) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        return wrong_method(["GET", "HEAD"])
    usual = "json" if "json" in request.headers.get("Accept", "") else "yaml"
    try:
        check_parameters(request.GET, SchemaQuery)
        format = parameters(SchemaQuery, request.GET).get("format", usual)
    except Invalid as problem:
        return problem_response(problem)
    return HttpResponse(rendered_schema(format), RENDERERS[format].media_type)


class Docs(SpectacularSwaggerView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """It is one page, whatever was asked for."""
        return super().perform_content_negotiation(request, force=True)
