"""Opening a stream, and getting a ticket for one."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from msgspec import Struct
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games.leagues.access import visit_by_slug
from games.live.audience import audience
from games.live.league_stream import LeagueStream
from games.live.match_stream import MatchStream
from games.live.player_stream import PlayerStream
from games.live.stream import ClientConnection, Stream
from games.live.tickets import holder_of, issue_ticket, of_league
from games.matches.snapshots import check_may_read, read_match
from games.models import League
from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.base import Resource, id_in_path, slug_in_path
from players.core.api.fields import Body, Query, parameters
from players.core.api.openapi import documented
from players.core.problems import Invalid
from players.core.rates.addresses import address_of

MEDIA_TYPE = "text/event-stream"
#: Both ask a proxy to pass each frame on as it comes.
HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}

LAST_EVENT_ID = OpenApiParameter(
    "Last-Event-ID",
    {"type": "string", "pattern": "^[0-9]{0,18}$"},
    OpenApiParameter.HEADER,
    description="The last `id` that you got. It goes before `after`.",
)
EVENTS = {(200, MEDIA_TYPE): OpenApiResponse({"type": "string"}, "Server-Sent Events.")}
NOTHING_MISSED = {204: OpenApiResponse(description="The match is over, and you missed nothing.")}


class HeartbeatQuery(Query):
    heartbeat = serializers.BooleanField(
        required=False,
        help_text="The keep-alive is `event: heartbeat`, whose `seconds` say when the next is due.",
    )


class NarrateQuery(Query):
    narrate = serializers.BooleanField(
        required=False, help_text="Any event in a stream gets `text`, and any match `prompt`."
    )


class TicketQuery(HeartbeatQuery, NarrateQuery):
    ticket = serializers.CharField(required=False, help_text="In place of the token.")


class StreamQuery(TicketQuery):
    after = serializers.IntegerField(
        min_value=0, required=False, help_text="The last `id` that you got."
    )


class MatchStreamQuery(StreamQuery):
    stay = serializers.BooleanField(
        required=False, help_text="Stay open after the match ends, in case it is reopened."
    )


class PlayerStreamQuery(TicketQuery):
    ended = serializers.BooleanField(
        required=False, help_text="Add `event: ended`, with a Match, when one of yours ends."
    )


class Ticket(Struct, frozen=True):
    """Send it as `?ticket=`. It opens that one stream, for as long as your token is good."""

    ticket: str


@contextmanager
def subscribed(stream: Stream, request: HttpRequest) -> Iterator[ExitStack]:
    """Subscribe the stream until the block ends, or until a `StreamResponse` takes it over."""
    stream.heartbeat = parameters(HeartbeatQuery, request.GET).get("heartbeat", False)
    with ExitStack() as subscription:
        audience.admit(stream, address_of(request))
        subscription.callback(audience.remove, stream)
        if client := request.META.get("gunicorn.socket"):
            stream.connection = ClientConnection(client, when_gone=stream.end)
            subscription.callback(stream.connection.release)
        yield subscription


class StreamResponse(StreamingHttpResponse):
    """Keeps the stream subscribed until the server closes the response."""

    def __init__(self, stream: Stream, request: HttpRequest, subscription: ExitStack) -> None:
        body = () if request.method == "HEAD" else stream.body()
        super().__init__(body, content_type=MEDIA_TYPE, headers=HEADERS)
        self.subscription = subscription.pop_all()

    def close(self) -> None:
        self.subscription.close()
        super().close()


class MatchStreams(Resource):
    @documented(
        "streamMatch",
        query=MatchStreamQuery,
        headers=[LAST_EVENT_ID],
        content=EVENTS | NOTHING_MISSED,
    )
    @action(detail=True, permission_classes=[AllowAny])
    def stream(self, request: Request, id: str) -> HttpResponseBase:
        """Follow a match

        Opens with the events after `Last-Event-ID` or `after`, if one is given, and then the match.
        Each `event: event` holds an Event, with its number as the `id`. Each batch of them is
        followed by `event: match`, a Match with its version as the `id`. It closes after the match
        ends, unless you ask it to `stay`.
        """
        query = self.query(MatchStreamQuery)
        after, match_id = _resume_after(request, query), self._match_id()
        viewer = holder_of(query["ticket"], match_id) if "ticket" in query else self.viewer
        stream = MatchStream(
            match_id, viewer, query.get("narrate", False), query.get("stay", False)
        )
        with subscribed(stream, request) as subscription:
            snapshot = check_may_read(read_match(match_id), viewer)
            nothing_missed = after is not None and after >= snapshot.match.version
            if snapshot.match.is_over and nothing_missed and not stream.stay:
                return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
            stream.begin(snapshot, after)
            return StreamResponse(stream, request, subscription)

    @documented("createMatchTicket", query=NarrateQuery, answer=Ticket)
    @action(detail=True, methods=["post"])
    @idempotent
    def ticket(self, request: Request, id: str) -> Reply:
        """Get a ticket for a match's stream

        A browser's EventSource cannot send the token that a private league's match needs.
        """
        self.query(NarrateQuery)
        self.body(Body)
        snapshot = check_may_read(read_match(self._match_id()), self.caller)
        return reply(Ticket(issue_ticket(self.caller, snapshot.match.id)), secret=True)

    def _match_id(self) -> UUID:
        return id_in_path(self.kwargs["id"], "match")


class LeagueStreams(Resource):
    lookup_field = "slug"

    @documented("streamLeague", query=StreamQuery, headers=[LAST_EVENT_ID], content=EVENTS)
    @action(detail=True, permission_classes=[AllowAny])
    def stream(self, request: Request, slug: str) -> HttpResponseBase:
        """Follow a league

        Each `event: change` holds a LeagueChange, with its number as the `id`. It opens with those
        after `Last-Event-ID` or `after`, if one is given.
        """
        query, viewer = self.query(StreamQuery), self.viewer
        after, slug = _resume_after(request, query), slug_in_path(slug, "league")
        if "ticket" in query:
            # A wrong ticket is refused alike whether or not there is such a league.
            league_id = League.objects.filter(slug=slug).values_list("id", flat=True).first()
            viewer = holder_of(query["ticket"], of_league(league_id or 0))
        stream = LeagueStream(visit_by_slug(slug, viewer.id if viewer else None).league.id, viewer)
        with subscribed(stream, request) as subscription:
            stream.begin(after)
            return StreamResponse(stream, request, subscription)

    @documented("createLeagueTicket", answer=Ticket)
    @action(detail=True, methods=["post"])
    @idempotent
    def ticket(self, request: Request, slug: str) -> Reply:
        """Get a ticket for a league's stream

        A browser's EventSource cannot send the token that a private league needs.
        """
        self.body(Body)
        league = visit_by_slug(slug_in_path(slug, "league"), self.caller.id).league
        return reply(Ticket(issue_ticket(self.caller, of_league(league.id))), secret=True)


class PlayerStreams(Resource):
    @documented("streamMe", query=PlayerStreamQuery, content=EVENTS)
    @action(detail=False, permission_classes=[AllowAny])
    def stream(self, request: Request) -> HttpResponseBase:
        """Follow your invitations and turns

        Needs your token or a ticket. `event: invitation` and `event: turn` each hold a Match. It
        opens with those that are pending.
        """
        query = self.query(PlayerStreamQuery)
        viewer = holder_of(query["ticket"]) if "ticket" in query else self.caller
        stream = PlayerStream(viewer, query.get("narrate", False), query.get("ended", False))
        with subscribed(stream, request) as subscription:
            return StreamResponse(stream, request, subscription)

    @documented("createMyTicket", answer=Ticket)
    @action(detail=False, methods=["post"])
    @idempotent
    def ticket(self, request: Request) -> Reply:
        """Get a ticket for your own stream"""
        self.body(Body)
        return reply(Ticket(issue_ticket(self.caller)), secret=True)


def _resume_after(request: Request, query: dict[str, Any]) -> int | None:
    sent = request.META.get("HTTP_LAST_EVENT_ID", "").strip()
    if not re.fullmatch(r"[0-9]{0,18}", sent):
        raise Invalid.parameter("Last-Event-ID", "Give the number of an event, or leave it out.")
    return int(sent) if sent else query.get("after")
