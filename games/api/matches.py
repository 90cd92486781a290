"""Creating, reading and listing matches."""

from typing import Any

import msgspec
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseNotModified
from django.utils.http import parse_etags
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from games import models
from games.api.narration import NarratedResource
from games.api.new_match import DrawnMatch, NewMatch, SeatedMatch, match_request
from games.leagues.access import visible_matches
from games.leagues.filters import AnyLeagueQuery, PlayerQuery, narrowed
from games.matches.change import Moved
from games.matches.documents import Match, etag_of
from games.matches.lobby.creation import create_match, try_creating
from games.matches.snapshots import read_matches
from games.models.match import LONGEST_REFERENCE
from games.rules.registry import GAMES
from games.tournaments.tables import start_table_match
from players.api.idempotent import idempotent
from players.core.api.answers import Answer, Reply, reply
from players.core.api.base import token_except_for
from players.core.api.fields import Text, TimeOrDay
from players.core.api.openapi import documented, schema_of
from players.core.api.pages import Page, PageQuery, page_of
from players.core.caller import Caller

IF_NONE_MATCH = OpenApiParameter("If-None-Match", str, OpenApiParameter.HEADER)
#: What a list of matches takes besides the filter.
LOOKUPS = {"status": "status__in", "game": "game"}


class CreatedMatch(Moved, frozen=True):
    """`join_code` gives a seat. It is null if the match had none to give."""

    join_code: str | None


class Ranking(msgspec.Struct, frozen=True):
    """Whether a match would count in its league's standings, and if not, why."""

    ranked: bool
    unranked_reason: str | None


class MatchQuery(PageQuery):
    status = serializers.ListField(
        child=serializers.ChoiceField(models.Match.Status.values),
        required=False,
        help_text="Any of these.",
    )
    game = serializers.ChoiceField(list(GAMES), required=False)
    created_since = TimeOrDay(
        required=False, help_text="Created at or after this time, or this day's start."
    )


class OwnMatchQuery(AnyLeagueQuery, PlayerQuery, MatchQuery):
    reference = Text(
        required=False,
        max_length=LONGEST_REFERENCE,
        trim_whitespace=False,
        help_text="Only the matches that you host and gave this label.",
    )


def page_of_matches(
    request: Request,
    query: dict[str, Any],
    matches: QuerySet[models.Match],
    league: models.League | None = None,
) -> Page[Match]:
    """Newest first, narrowed by the query. `league` is the path's, for a list that has one."""
    viewer_id = request.auth.id if isinstance(request.auth, Caller) else None
    matches = narrowed(matches, query, viewer_id, league)
    matches = matches.filter(**{LOOKUPS[name]: query[name] for name in LOOKUPS.keys() & query})
    return page_of(
        request,
        query,
        matches.only("created_at"),
        ("-created_at", "-id"),
        lambda rows: [Match.of(each) for each in read_matches([row.id for row in rows])],
    )


class Matches(NarratedResource):
    permission_classes = [token_except_for("retrieve")]

    @documented(
        "createMatch",
        body=NewMatch,
        answer=CreatedMatch,
        status=201,
        also={200: schema_of(CreatedMatch)},
    )
    @idempotent
    def create(self, request: Request) -> Reply:
        """Create a match

        You are its host, and need not sit. It waits until every open or invited seat is taken.

        A tournament's `table` has one match. The first of its players to ask makes it (201), and
        for the others asking takes their invitation (200). A scorekeeper seats everyone at once.
        """
        if isinstance(sent := self.sent(), dict) and "table" in sent:
            body = self.body(DrawnMatch)
            at_table = start_table_match(self.caller, body["table"], body.get("real_dice", False))
            change, code, status = at_table.change, None, 201 if at_table.is_new else 200
        else:
            change, code = create_match(self.caller, match_request(self.body(SeatedMatch)))
            status = 201
        location = self.link(f"matches/{change.after.match.id}")
        return Reply(change.answer(status, location, join_code=code))

    @documented("checkMatch", body=SeatedMatch, answer=Ranking)
    @action(detail=False, methods=["post"])
    @idempotent
    def check(self, request: Request) -> Reply:
        """Ask whether a match would count

        It is refused as creating the match would be, and makes nothing.
        """
        match = try_creating(self.caller, match_request(self.body(SeatedMatch)))
        return reply(Ranking(match.ranked, match.unranked_reason or None))

    @documented(
        "getMatch",
        answer=Match,
        headers=[IF_NONE_MATCH],
        also={304: OpenApiResponse(description="It has not changed.")},
    )
    def retrieve(self, request: Request, id: str) -> HttpResponse:
        """Read a match

        For anyone who has its id, unless it belongs to a private league.
        """
        snapshot = self.snapshot()
        body = msgspec.json.encode(Match.of(snapshot))
        etag = etag_of(snapshot.match.version, body)
        known = parse_etags(request.META.get("HTTP_IF_NONE_MATCH", ""))
        if {sent := self.tag_sent_for(etag), f"W/{sent}", "*"}.intersection(known):
            return HttpResponseNotModified(
                headers={"ETag": sent, "Cache-Control": "private, no-cache"}
            )
        return Reply(Answer(200, body, etag))

    @documented("listMatches", query=OwnMatchQuery, answer=Page[Match])
    def list(self, request: Request) -> Reply:
        """List your matches

        Those that your token hosts, sits in or is invited to, newest first.
        """
        query = self.query(OwnMatchQuery)
        mine = visible_matches(self.caller.id).of_account(self.caller.id)
        if "reference" in query:
            mine = mine.filter(host=self.caller.id, reference=query["reference"])
        return reply(page_of_matches(request, query, mine))
