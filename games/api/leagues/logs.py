"""What has happened in a league: its changes for any reader, and its corrections for a manager."""

from datetime import datetime
from functools import partial
from typing import Self
from uuid import UUID

from msgspec import Struct
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games import models
from games.api.leagues.base import LeagueResource
from games.leagues.change_feed import LeagueChange, as_seen, changes_after
from players.core.api.answers import Reply, reply
from players.core.api.openapi import documented
from players.core.api.pages import Page, PageQuery, page_of


class CorrectedMember(Struct, frozen=True):
    """`player` is the id that names them under `members`."""

    player: UUID
    name: str


class Correction(Struct, frozen=True):
    """`by` names who did it, and `by_player` is their account if they used a token. `reason` is in
    their words and `note` in the server's. `member` and `into` are null once deleted."""

    id: int
    kind: str
    at: datetime
    by: str
    by_player: UUID | None
    match: UUID | None
    member: CorrectedMember | None
    into: CorrectedMember | None
    reason: str
    note: str

    @classmethod
    def of(cls, row: models.Correction) -> Self:
        member, into = (
            CorrectedMember(each.player_id, each.name) if each else None
            for each in (row.member, row.into)
        )
        who = row.who, row.by_player_id
        return cls(row.id, row.kind, row.at, *who, row.match_id, member, into, row.reason, row.note)


class ChangeQuery(PageQuery):
    after = serializers.IntegerField(min_value=0, default=0, help_text="A change's `number`.")


class LeagueLogs(LeagueResource):
    @documented("listLeagueChanges", query=ChangeQuery, answer=Page[LeagueChange])
    @action(detail=True, permission_classes=[AllowAny])
    def changes(self, request: Request, slug: str) -> Reply:
        """List a league's changes

        Oldest first. A reader that remembers the last `number` misses nothing.
        """
        query, visit = self.query(ChangeQuery), self.visit()
        changes = changes_after(visit.league, query["after"])
        return reply(page_of(request, query, changes, ("number",), partial(as_seen, visit)))

    @documented("listCorrections", query=PageQuery, answer=Page[Correction])
    @action(detail=True)
    def corrections(self, request: Request, slug: str) -> Reply:
        """List a league's corrections

        For a manager. Newest first, with who made each.
        """
        rows, query = self.managed().corrections.with_names(), self.query(PageQuery)
        return reply(
            page_of(request, query, rows, ("-at", "-id"), lambda page: [*map(Correction.of, page)])
        )
