"""What happened in a match: the log, the rounds and rolls that index it, and points for undo."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q

from games.models.fields import CompactJSONField


class Event(models.Model):
    """One line of the log. The trigger `append_only` refuses to change or delete it."""

    pk = models.CompositePrimaryKey("match", "number")
    match = models.ForeignKey("games.Match", models.PROTECT, related_name="events", db_index=False)
    at = models.DateTimeField()
    number = models.PositiveIntegerField()
    type = models.CharField(max_length=20)
    #: The event's own fields.
    data = CompactJSONField()

    class Meta:
        constraints = [
            models.CheckConstraint(name="events_count_from_one", condition=Q(number__gte=1))
        ]

    def __str__(self) -> str:
        return f"Event {self.number}"


class Round(models.Model):
    """A round, lap or opening, as a stretch of the log."""

    pk = models.CompositePrimaryKey("match", "number")
    match = models.ForeignKey("games.Match", models.PROTECT, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    first_event = models.PositiveIntegerField()
    #: Both are None until the round is judged, and stay so if the match ends first.
    last_event = models.PositiveIntegerField(null=True)
    outcome = CompactJSONField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="a_round_ends_after_it_starts_with_an_outcome",
                condition=Q(last_event__isnull=True, outcome__isnull=True)
                | Q(
                    last_event__isnull=False, last_event__gt=F("first_event"), outcome__isnull=False
                ),
            )
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Roll(models.Model):
    """A throw of any kind. A trigger refuses to change it. Undo deletes it; its event stays."""

    pk = models.CompositePrimaryKey("match", "number")
    match = models.ForeignKey("games.Match", models.PROTECT, related_name="rolls", db_index=False)
    number = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    dice = ArrayField(models.PositiveSmallIntegerField())

    class Meta:
        constraints = [
            models.CheckConstraint(name="rolls_count_from_one", condition=Q(number__gte=1)),
            models.CheckConstraint(
                name="a_roll_has_dice_with_faces_from_one_to_six",
                condition=Q(dice__contained_by=[1, 2, 3, 4, 5, 6], dice__len__gte=1),
            ),
        ]

    def __str__(self) -> str:
        return f"Roll {self.number}"


class UndoPoint(models.Model):
    """A step of a match with real dice, and the position before it, so that undo replays nothing.

    Once the match is over only its last is kept. The log is the truth, and these can be rebuilt.
    """

    pk = models.CompositePrimaryKey("match", "first")
    match = models.ForeignKey("games.Match", models.CASCADE, related_name="+", db_index=False)
    first = models.PositiveIntegerField()
    last = models.PositiveIntegerField()
    #: None for a step that is nobody's move, which undo stops at.
    seat = models.PositiveSmallIntegerField(null=True)
    position = CompactJSONField(null=True)

    def __str__(self) -> str:
        return f"Events {self.first} to {self.last}"
