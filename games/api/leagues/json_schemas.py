"""The JSON Schemas of a league's files. They are cut from the OpenAPI schema, so the two agree."""

import re
from functools import cache

import msgspec
from drf_spectacular.generators import SchemaGenerator
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games.leagues.statistics.documents import STATISTICS_FORMAT
from games.rules.formats import EXPORT_FORMAT
from players.core.api.answers import Answer, Reply
from players.core.api.base import Resource
from players.core.api.openapi import EXTRA_COMPONENTS, documented

COMPONENTS = "#/components/schemas/"
EXTRA_COMPONENTS["JsonSchema"] = {"type": "object", "description": "A JSON Schema, draft 2020-12."}


@cache
def json_schema(component: str, format: int) -> bytes:
    openapi = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    components = openapi["components"]["schemas"]
    needed = [component]
    for name in needed:
        found = re.findall(rf"{COMPONENTS}(\w+)", msgspec.json.encode(components[name]).decode())
        needed += sorted(set(found) - set(needed))
    root = components[component]
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **root,
        "properties": {**root["properties"], "format": {"const": format}},
        "$defs": {name: components[name] for name in sorted(needed[1:])},
    }
    return msgspec.json.encode(schema).replace(COMPONENTS.encode(), b"#/$defs/")


class Schemas(Resource):
    @documented("getLeagueExportSchema", answer="JsonSchema")
    @action(detail=False, url_path="league-export", permission_classes=[AllowAny])
    def league_export(self, request: Request) -> Reply:
        """Read the JSON Schema of a league's export"""
        return Reply(Answer(200, json_schema("LeagueExport", EXPORT_FORMAT)))

    @documented("getLeagueStatsSchema", answer="JsonSchema")
    @action(detail=False, url_path="league-stats", permission_classes=[AllowAny])
    def league_stats(self, request: Request) -> Reply:
        """Read the JSON Schema of a league's statistics"""
        return Reply(Answer(200, json_schema("LeagueStats", STATISTICS_FORMAT)))
