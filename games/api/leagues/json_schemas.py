"""The JSON Schema of a league's export. It is cut from the OpenAPI schema, so the two agree."""

import re
from functools import cache

import msgspec
from drf_spectacular.generators import SchemaGenerator
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games.rules.verify import EXPORT_FORMAT
from players.core.api.answers import Answer, Reply
from players.core.api.base import Resource
from players.core.api.documenting import EXTRA_COMPONENTS, documented

COMPONENTS = "#/components/schemas/"
EXTRA_COMPONENTS["JsonSchema"] = {"type": "object", "description": "A JSON Schema, draft 2020-12."}


@cache
def export_schema() -> bytes:
    openapi = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    components = openapi["components"]["schemas"]
    needed = ["LeagueExport"]
    for name in needed:
        found = re.findall(rf"{COMPONENTS}(\w+)", msgspec.json.encode(components[name]).decode())
        needed += sorted(set(found) - set(needed))
    root = components["LeagueExport"]
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **root,
        "properties": {**root["properties"], "format": {"const": EXPORT_FORMAT}},
        "$defs": {name: components[name] for name in sorted(needed[1:])},
    }
    return msgspec.json.encode(schema).replace(COMPONENTS.encode(), b"#/$defs/")


class Schemas(Resource):
    @documented("getLeagueExportSchema", answer="JsonSchema")
    @action(detail=False, url_path="league-export", permission_classes=[AllowAny])
    def league_export(self, request: Request) -> Reply:
        """Read the JSON Schema of a league's export"""
        return Reply(Answer(200, export_schema()))
