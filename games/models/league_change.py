"""The one record that a league changed. Its feed, streams, webhooks and caches all follow it."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

#: The types of change that alter a table without touching any result.
EDITS = ("adjusted", "members", "settings", "renamed")


class Feed(models.Manager["LeagueChange"]):
    def get_queryset(self) -> models.QuerySet["LeagueChange"]:
        return super().get_queryset().filter(number__isnull=False)


class LeagueChange(models.Model):
    """It is written under the league's lock, so a league's ids rise in the order of commit."""

    class Type(models.TextChoices):
        RESULT = "result"
        VOIDED = "voided"
        RESTORED = "restored"
        REOPENED = "reopened"
        ADJUSTED = "adjusted"
        MEMBERS = "members"
        SETTINGS = "settings"
        TOURNAMENT = "tournament"
        # Only the caches hear of these two.
        REVIEWED = "reviewed"
        RENAMED = "renamed"

    league = models.ForeignKey(
        "games.League", models.CASCADE, related_name="changes", db_index=False
    )
    #: Its place in the feed, with no gap. None if the feed leaves it out.
    number = models.PositiveBigIntegerField(null=True)
    type = models.CharField(max_length=12, choices=Type)
    at = models.DateTimeField(default=timezone.now)
    match = models.ForeignKey(
        "games.Match", models.PROTECT, null=True, related_name="+", db_index=False
    )
    tournament = models.UUIDField(null=True)
    #: When the earliest counted result that it touches was played. None if it touches none.
    touches_from = models.DateTimeField(null=True)
    #: If it only passed all of one player's results to another who had none, as a claim does.
    from_player = models.UUIDField(null=True)
    to_player = models.UUIDField(null=True)

    objects = Feed()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_change_per_number", fields=["league", "number"])
        ]
        indexes = [
            models.Index(
                name="change_of_results",
                fields=["league", "id"],
                condition=Q(touches_from__isnull=False),
            ),
            models.Index(
                name="change_of_edits", fields=["league", "id"], condition=Q(type__in=EDITS)
            ),
        ]

    def __str__(self) -> str:
        return f"Change {self.number}"
