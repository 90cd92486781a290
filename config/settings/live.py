"""Event streams."""

from typing import Any

from config.database.url import parse_url
from config.settings import environment

#: For one token, or one address with no token, in each worker.
MOST_STREAMS = environment.integer("TREY_MAX_STREAMS", 300, least=1)

STREAM_COMMENT_SECONDS: float = 15
#: How often open streams are checked for lost notices, revoked tokens and lost memberships.
STREAM_CHECK_SECONDS: float = 5

#: A pooler in transaction mode passes on no notices, so the listener may go round it.
LISTEN_ADDRESS: dict[str, Any] = environment.parsed(
    "TREY_LISTEN_URL", {}, parse_url, "like postgresql://user:password@host:5432/name", secret=True
)
