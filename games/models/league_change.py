from django.db import models
from django.utils import timezone


class LeagueChange(models.Model):
    """That something happened in a league. Numbers rise in the order of commit, with no gap."""

    class Type(models.TextChoices):
        RESULT = "result"
        VOIDED = "voided"
        RESTORED = "restored"
        REOPENED = "reopened"
        ADJUSTED = "adjusted"
        MEMBERS = "members"
        SETTINGS = "settings"
        TOURNAMENT = "tournament"

    pk = models.CompositePrimaryKey("league", "number")
    league = models.ForeignKey(
        "games.League", models.CASCADE, related_name="changes", db_index=False
    )
    number = models.PositiveBigIntegerField()
    type = models.CharField(max_length=12, choices=Type)
    at = models.DateTimeField(default=timezone.now)
    match = models.ForeignKey(
        "games.Match", models.PROTECT, null=True, related_name="+", db_index=False
    )
    tournament = models.UUIDField(null=True)

    def __str__(self) -> str:
        return f"Change {self.number}"
