"""Reading reports: who may, and a report as JSON and as a sentence."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, Self, cast
from uuid import UUID

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import OuterRef, Prefetch, Subquery
from msgspec import Struct

from games import models
from games.leagues.access import Actor, Power, may
from games.models.membership import LEAGUE_NAME
from games.models.report import ReportQuerySet
from players.api.shapes import Player
from players.names import isolated


def reports_seen_by(actor: Actor, league: models.League) -> ReportQuerySet:
    """For a member: all of them if they keep score, and otherwise those that they are in."""
    reports = models.Report.objects.filter(league=league)
    if may(actor, Power.KEEP_SCORE, league.id):
        return reports
    return reports.naming(actor.player_id) if actor.player_id else reports.none()


def whole(reports: ReportQuerySet) -> ReportQuerySet:
    """With all that is shown of them, in two statements."""
    member = models.Membership.objects.filter(
        league=OuterRef("report__league"), player=OuterRef("player")
    )
    seats = models.ReportSeat.objects.select_related("player")
    named = seats.annotate(name=Subquery(member.values(name=LEAGUE_NAME)))
    related = reports.select_related("league", "variant", "tournament", "table__round", "decider")
    return related.defer("table__round__plan").prefetch_related(Prefetch("seats", named))


def name_of(seat: models.ReportSeat) -> str:
    """What the league calls the player, in a report that was read `whole`."""
    return cast(str, seat.name)  # type: ignore[attr-defined]


class ReportedPlace(Struct, frozen=True):
    """`name` is what the league calls the member. `total` covers `turns` turns."""

    player: Player
    name: str
    place: int
    total: int | None
    turns: int


class Report(Struct, frozen=True):
    """A result that a member has sent in. It counts for nothing until it has a `match`.

    `confirmers` are those in it who may confirm it. `decided_by` is null if an organiser decided
    it in the admin, or the server did. `note` is the server's: why it closed the report, or a
    warning that the same result is there already.
    """

    id: UUID
    status: Literal["pending", "confirmed", "rejected"]
    match: UUID | None
    league: str
    variant: str
    tournament: UUID | None
    table: UUID | None
    results: list[ReportedPlace]
    played_at: datetime
    ranked: bool
    reference: str
    sender: UUID
    confirmers: list[UUID]
    note: str
    created_at: datetime
    decided_at: datetime | None
    decided_by: UUID | None

    @classmethod
    def of(cls, report: models.Report) -> Self:
        """Of a report that was read `whole`."""
        return cls(
            id=report.id,
            status=cast(Literal["pending", "confirmed", "rejected"], report.status),
            match=report.match_id,
            league=report.league.slug,
            variant=report.variant.slug,
            tournament=report.tournament_id,
            table=report.table_id,
            results=[
                ReportedPlace(
                    Player.of(seat.player), name_of(seat), seat.place, seat.total, seat.turns
                )
                for seat in report.seats.all()
            ],
            played_at=report.played_at,
            ranked=not report.friendly,
            reference=report.reference,
            sender=report.sender.player_id,
            confirmers=[seat.player_id for seat in report.confirmers],
            note=report.note,
            created_at=report.created_at,
            decided_at=report.decided_at,
            decided_by=report.decider.player_id if report.decider else None,
        )


def in_words(report: models.Report, names: Sequence[str]) -> str:
    """All that confirming it agrees to. `names` are by seat, and safe to put in a sentence."""
    seats = sorted(zip(report.seats.all(), names, strict=True), key=lambda each: each[0].place)
    sender = next(name for seat, name in seats if seat.is_sender)
    order = ", ".join(f"{ordinal(seat.place)} {name}{_total_of(seat)}" for seat, name in seats)
    where = isolated((report.tournament or report.variant).name)
    if report.table:
        where += f", {report.table.round.in_a_sentence}"
    day = report.played_at.astimezone(report.league.zone)
    kind = "friendly" if report.friendly else "result"
    return f"{where}, {day.day} {day:%B}. {sender} reports a {kind}: {order}."


def _total_of(seat: models.ReportSeat) -> str:
    if seat.total is None:
        return ""
    return f" ({seat.total} in {seat.turns} turns)" if seat.turns > 1 else f" ({seat.total})"
