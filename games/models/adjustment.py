import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.correction import LONGEST_REASON

MOST_POINTS = 10_000


class Adjustment(models.Model):
    """A bonus or a penalty.

    Like a seat, it keeps the membership that it was given to. Its player follows claims and merges.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    league = models.ForeignKey("games.League", models.PROTECT, related_name="adjustments")
    membership = models.ForeignKey("games.Membership", models.PROTECT, related_name="adjustments")
    player = models.ForeignKey("players.Player", models.PROTECT, related_name="adjustments")
    points = models.DecimalField(
        max_digits=7, decimal_places=2, help_text="Below zero for a penalty."
    )
    on = models.DateField("date", help_text="It counts in the season that has this day.")
    reason = models.CharField(max_length=LONGEST_REASON, help_text="Only members see it.")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-on", "-created_at"]
        constraints = [
            models.CheckConstraint(name="an_adjustment_changes_the_points", condition=~Q(points=0))
        ]

    def __str__(self) -> str:
        return f"{self.points.normalize():+f} on {self.on}"
