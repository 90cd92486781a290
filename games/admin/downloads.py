"""Downloads of any number of matches, in the form that `trey verify` checks."""

from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone

from games.models import Match
from games.stats.batches import oldest_first
from games.stats.downloads import download
from games.stats.exports import json_with_matches


def json_download(name: str, matches: QuerySet[Match], **head: Any) -> StreamingHttpResponse:
    filename = f"trey-{name}-{timezone.now():%Y-%m-%d}.json"
    return download(json_with_matches(head, oldest_first(matches)), filename, "application/json")
