from django.db import models
from django.db.models import Q


class Seat(models.Model):
    """Who sits where. It is the only link from a match to its players."""

    class Status(models.TextChoices):
        OPEN = "open"
        INVITED = "invited"
        IN = "in"
        OUT = "out"
        LEFT = "left"

    match = models.ForeignKey("games.Match", models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        "players.Player", models.PROTECT, null=True, related_name="seats", db_index=False
    )
    #: In a league's match, whose result this is.
    membership = models.ForeignKey(
        "games.Membership", models.PROTECT, null=True, related_name="seats"
    )
    status = models.CharField(max_length=8, choices=Status)
    place = models.PositiveSmallIntegerField(null=True)
    #: It was removed, and the host has not asked its player back.
    barred = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_seat_per_number",
                fields=["match", "number"],
                # Checked after each statement, so that one statement can change the seats round.
                deferrable=models.Deferrable.IMMEDIATE,
            ),
            models.UniqueConstraint(name="nobody_sits_twice", fields=["player", "match"]),
            models.CheckConstraint(
                name="only_an_open_seat_is_empty",
                condition=Q(status="open", player__isnull=True)
                | Q(status__in=["invited", "in", "out", "left"], player__isnull=False),
            ),
            models.CheckConstraint(name="places_count_from_one", condition=Q(place__gte=1)),
        ]
        indexes = [models.Index(name="seat_by_player_and_age", fields=["player", "-id"])]

    def __str__(self) -> str:
        return f"Seat {self.number}"
