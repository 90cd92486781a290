"""Every `code` that a problem can have, gathered from the exceptions that carry them."""

from collections import defaultdict
from typing import Any

from config.http.schema.walking import descendants
from games.rules.refusals import IllegalMove, Refusal
from players.core.problems import Problem

#: These are answered without an exception of ours.
OF_THE_FRAMEWORK = {"method_not_allowed": 405, "unsupported_media_type": 415, "server_error": 500}


def status_by_code() -> dict[str, int]:
    problems = {kind.code: kind.status for kind in descendants(Problem) if hasattr(kind, "code")}
    refusals = {
        kind.code: 422 if issubclass(kind, IllegalMove) else 409
        for kind in descendants(Refusal)
        if hasattr(kind, "code")
    }
    return dict(sorted((problems | refusals | OF_THE_FRAMEWORK).items()))


def add_error_codes(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    codes, by_status = status_by_code(), defaultdict(list)
    for code, status in codes.items():
        by_status[status].append(f"`{code}`")
    lines = [f"- {status}: {', '.join(each)}" for status, each in sorted(by_status.items())]
    result["components"]["schemas"]["Problem"]["properties"]["code"] |= {
        "description": "\n".join(["Known values, by status. Others may be added.", "", *lines]),
        "x-extensible-enum": list(codes),
    }
    return result
