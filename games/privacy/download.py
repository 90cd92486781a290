"""Everything that Trey holds on an account."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Annotated, Any, Self
from uuid import UUID

from msgspec import Meta, Struct
from msgspec.structs import asdict

from games.leagues.members.locks import family_of
from games.models import Entrant, Match, Membership
from games.models import Report as StoredReport
from games.models.adjustment import Adjustment
from games.reports.documents import Report, whole
from games.rules.formats import EXPORT_FORMAT
from games.stats.batches import oldest_first
from games.stats.exports import MatchExport, json_with_matches
from games.stats.players import Stats, player_stats
from games.stats.selection import Selection
from games.webhooks.documents import Webhook, webhooks_of
from players import models
from players.api.shapes import Guest, Player, Token
from players.core.api.openapi import schema_of
from players.core.caller import Caller


class OwnMembership(Struct, frozen=True):
    """`roster_name` and `reference` are what the league's organiser entered. `other_names` are
    those by which an imported file, or a member that was merged into this one, knew you."""

    league: str
    role: str
    status: str
    roster_name: str
    reference: str
    joined_at: datetime
    manages: bool
    other_names: list[str]

    @classmethod
    def of(cls, member: Membership) -> Self:
        family = family_of(member)
        names = {name for each in family for name in (each.roster_name, *each.imported_as)}
        return cls(
            league=member.league.slug,
            role=member.role,
            status=member.status,
            roster_name=member.roster_name,
            reference=member.reference,
            joined_at=member.created_at,
            manages=member.manages,
            other_names=sorted(names - {"", member.roster_name}),
        )


class OwnAdjustment(Struct, frozen=True):
    """A bonus or a penalty that a league gave."""

    league: str
    points: float
    on: date
    reason: str


class OwnEntry(Struct, frozen=True):
    """An entry in a league's tournament."""

    tournament: UUID
    status: str
    won: bool
    entered_at: datetime


class OwnCode(Struct, frozen=True):
    """A code that gets a new token. Only its hash is held. A recovery code never expires."""

    created_at: datetime
    expires_at: datetime | None


class UsedKey(Struct, frozen=True):
    """An `Idempotency-Key` whose answer is still kept."""

    key: str
    used_at: datetime


class PlayerExport(Struct, frozen=True):
    """An account, with every match that it or a guest of its has hosted or had a seat in."""

    format: int
    player: Player
    created_at: datetime
    allowance: int
    tokens: list[Token]
    codes: list[OwnCode]
    guests: list[Guest]
    memberships: list[OwnMembership]
    adjustments: list[OwnAdjustment]
    entries: list[OwnEntry]
    reports: list[Report]
    webhooks: list[Webhook]
    idempotency_keys: list[UsedKey]
    stats: Annotated[Any, Meta(extra_json_schema=schema_of(Stats))]
    matches: list[MatchExport]


def all_held_on(caller: Caller) -> Iterator[bytes]:
    """The pieces of a `PlayerExport`, whose matches are read as they are sent."""
    player = models.Player.objects.get(id=caller.id)
    memberships = Membership.objects.filter(player=player).select_related("league").order_by("id")
    adjustments = Adjustment.objects.filter(player=player).select_related("league")
    entries = Entrant.objects.filter(player=player)
    reports = whole(StoredReport.objects.naming(player.id)).order_by("created_at")
    codes = player.sign_in_codes.order_by("created_at")
    keys = models.StoredAnswer.objects.filter(player=player).order_by("created_at")
    head = PlayerExport(
        format=EXPORT_FORMAT,
        player=Player.of(player),
        created_at=player.created_at,
        allowance=player.allowance,
        tokens=[Token.of(token, caller) for token in player.tokens.order_by("created_at")],
        codes=[OwnCode(code.created_at, code.expires_at) for code in codes],
        guests=[Guest.of(guest, guest.reference) for guest in player.guests.order_by("created_at")],
        memberships=[OwnMembership.of(each) for each in memberships],
        adjustments=[
            OwnAdjustment(each.league.slug, float(each.points), each.on, each.reason)
            for each in adjustments.order_by("on", "created_at")
        ],
        entries=[OwnEntry(e.tournament_id, e.status, e.won, e.entered_at) for e in entries],
        reports=[Report.of(each) for each in reports],
        webhooks=[Webhook.of(each) for each in webhooks_of(player.id)],
        idempotency_keys=[UsedKey(*row) for row in keys.values_list("key", "created_at")],
        stats=player_stats(player, Selection(player.id, player.id), private_too=True),
        matches=[],
    )
    fields = {name: value for name, value in asdict(head).items() if name != "matches"}
    return json_with_matches(fields, oldest_first(Match.objects.own_data_of(player.id)))
