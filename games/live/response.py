"""A stream as an HTTP response."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.module_loading import import_string
from rest_framework import serializers

from games.live.audience import audience
from games.live.connection import ClientConnection
from games.live.stream import Stream
from players.core.api.fields import Query, validated

MEDIA_TYPE = "text/event-stream"
#: Both ask a proxy to pass each frame on as it comes.
HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


class HeartbeatQuery(Query):
    heartbeat = serializers.BooleanField(
        required=False,
        help_text="The keep-alive is `event: heartbeat`, whose `seconds` say when the next is due.",
    )


@contextmanager
def subscribed(stream: Stream, request: HttpRequest) -> Iterator[ExitStack]:
    """The stream hears of every move from here on, until the stack or its heir is closed."""
    stream.heartbeat = validated(HeartbeatQuery, request.GET.dict()).get("heartbeat", False)
    with ExitStack() as subscription:
        audience.admit(stream, import_string(settings.ADDRESS_OF_REQUEST)(request))
        subscription.callback(audience.remove, stream)
        if client := request.META.get("gunicorn.socket"):
            stream.connection = ClientConnection(client, when_gone=stream.end)
            subscription.callback(stream.connection.release)
        yield subscription


class StreamResponse(StreamingHttpResponse):
    """It takes over the subscription, which ends when the server closes the response."""

    def __init__(self, stream: Stream, request: HttpRequest, subscription: ExitStack) -> None:
        body = () if request.method == "HEAD" else stream.body()
        super().__init__(body, content_type=MEDIA_TYPE, headers=HEADERS)
        self.subscription = subscription.pop_all()

    def close(self) -> None:
        self.subscription.close()
        super().close()
