"""Reviews of Threes. They are worked out from the log, and stored so that it is done only once."""

from django.db import models
from django.db.models import Q

from games.models.match import Match


class MatchReview(models.Model):
    """It is made empty, and `due`, by a trigger in the statement that ends its match."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="review")
    due = models.BooleanField(default=True)
    #: When a job process last took it in hand. Others then leave it alone for a while.
    claimed_at = models.DateTimeField(null=True)
    #: The API's JSON, compressed.
    document = models.BinaryField(null=True)

    class Meta:
        indexes = [models.Index(name="review_due", fields=["match"], condition=Q(due=True))]

    def __str__(self) -> str:
        return f"Review of match {str(self.match_id)[:8]}"


class SeatReview(models.Model):
    """The part of a review that statistics and standings add up."""

    seat = models.OneToOneField(
        "games.Seat", models.CASCADE, primary_key=True, related_name="review"
    )
    #: Whether `luck` is in points, and not in marks or lives.
    in_points = models.BooleanField()
    luck = models.FloatField()
    rounds = models.PositiveIntegerField()
    choices = models.PositiveIntegerField()
    mistakes = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Review of seat {self.seat_id}"
