"""procrastinate's connector for Django, made fit for workers.

Its connector for workers has a pool of its own, so a job that deferred another would do so outside
its own transaction.
"""

import json
from typing import Any, LiteralString

from procrastinate.contrib.django.django_connector import DjangoConnector


class WorkersConnector(DjangoConnector):
    def execute_query_one(self, query: LiteralString, **arguments: Any) -> dict[str, Any]:
        return _decoded(super().execute_query_one(query, **arguments))

    def execute_query_all(self, query: LiteralString, **arguments: Any) -> list[dict[str, Any]]:
        return [_decoded(row) for row in super().execute_query_all(query, **arguments)]


def _decoded(row: dict[str, Any]) -> dict[str, Any]:
    """Django's connections leave JSON as text."""
    return row | {"args": json.loads(row["args"])} if row.get("args") else row
