"""A result that a member has sent in, which counts once someone else confirms it."""

import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.match import LONGEST_REFERENCE


class ReportQuerySet(models.QuerySet["Report"]):
    def pending(self) -> "ReportQuerySet":
        return self.filter(status=Report.Status.PENDING)

    def naming(self, player_id: uuid.UUID) -> "ReportQuerySet":
        return self.filter(seats__player=player_id)


class Report(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending"
        CONFIRMED = "confirmed"
        REJECTED = "rejected"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    league = models.ForeignKey(
        "games.League", models.PROTECT, related_name="reports", db_index=False
    )
    #: Only a variant that nobody has played is deleted, so no confirmed report goes with it.
    variant = models.ForeignKey("games.Variant", models.CASCADE, related_name="reports")
    tournament = models.ForeignKey(
        "games.Tournament", models.PROTECT, null=True, related_name="reports"
    )
    #: None in a tournament too, once the table has left the draw.
    table = models.ForeignKey("games.Table", models.SET_NULL, null=True, related_name="reports")
    played_at = models.DateTimeField()
    friendly = models.BooleanField(default=False)
    reference = models.CharField(max_length=LONGEST_REFERENCE, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    match = models.ForeignKey("games.Match", models.PROTECT, null=True, related_name="reports")
    #: The server's own words. They name nobody, since names can be erased.
    note = models.TextField(blank=True)
    decided_at = models.DateTimeField(null=True)
    #: The member whose token decided it, or else the organiser's login. With neither, the server.
    decider = models.ForeignKey("games.Membership", models.SET_NULL, null=True, related_name="+")
    decider_login = models.CharField(max_length=150, blank=True)

    objects = ReportQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="only_a_confirmed_report_has_a_match",
                condition=Q(status="confirmed", match__isnull=False)
                | Q(status__in=["pending", "rejected"], match=None),
            )
        ]
        indexes = [models.Index(name="report_by_status", fields=["league", "status", "created_at"])]

    def __str__(self) -> str:
        return f"Report {self.id}"

    @property
    def sender(self) -> "ReportSeat":
        return next(seat for seat in self.seats.all() if seat.is_sender)

    @property
    def places(self) -> dict[uuid.UUID, int]:
        return {seat.player_id: seat.place for seat in self.seats.all()}

    @property
    def confirmers(self) -> list["ReportSeat"]:
        """Those whom it places below its sender. If the sender is last, everyone else."""
        sender = self.sender
        others = [seat for seat in self.seats.all() if not seat.is_sender]
        return [seat for seat in others if seat.place > sender.place] or others


class ReportSeat(models.Model):
    """Like a match's seat, it keeps its membership, and its player follows claims and merges."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="seats")
    membership = models.ForeignKey("games.Membership", models.PROTECT, related_name="+")
    player = models.ForeignKey("players.Player", models.PROTECT, related_name="+")
    is_sender = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField()
    total = models.PositiveSmallIntegerField(null=True)
    turns = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Place {self.place}"
