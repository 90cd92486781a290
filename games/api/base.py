"""What the routes under /matches share."""

import re
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from games.matches.snapshots import Snapshot, check_may_read, read_match
from players.core.api.base import Resource, id_in_path
from players.core.api.fields import Query, Whole

MOST_SEATS = 16
VERSION_IN_TAG = re.compile(r'"(\d{1,10})(?:-[^"]*)?"')
IF_MATCH = OpenApiParameter(
    "If-Match",
    str,
    OpenApiParameter.HEADER,
    description='The match\'s ETag, or its version in quotes ("17"). 412 if it has moved on.',
)


def seat_field(help_text: str, required: bool = True) -> Whole:
    return Whole(min_value=0, max_value=MOST_SEATS - 1, required=required, help_text=help_text)


class NarrateQuery(Query):
    narrate = serializers.BooleanField(
        required=False,
        help_text="Any event in the answer gets `text`, and any match `prompt`, in plain "
        "sentences. A refusal's `detail` names players, not seats.",
    )


class MatchResource(Resource):
    #: A front end may add it to every request under /matches.
    shared_query = NarrateQuery
    narrates = False

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if "narrate" in request._request.META.get("QUERY_STRING", ""):
            self.narrates = self.query(NarrateQuery).get("narrate", False)

    def match_id(self) -> UUID:
        return id_in_path(self.kwargs["id"], "match")

    def snapshot(self) -> Snapshot:
        return check_may_read(read_match(self.match_id()), self.viewer)

    def expected_versions(self) -> frozenset[int] | None:
        header = self.request.META.get("HTTP_IF_MATCH")
        if header is None or header.strip() == "*":
            return None
        return frozenset(map(int, VERSION_IN_TAG.findall(header)))
