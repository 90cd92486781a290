"""A league's night or cup: its entrants, rounds and tables."""

import uuid
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.db.models.functions import Random
from django.utils import timezone

from games.models.season import usual_points

MOST_ENTRANTS = 500
#: Before any cut. A knockout takes as many rounds as it needs.
MOST_ROUNDS = 50
TABLE_SIZES = range(2, 9)


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def unfinished(self) -> "TournamentQuerySet":
        return self.filter(status__in=[Tournament.Status.OPEN, Tournament.Status.RUNNING])


class Tournament(models.Model):
    class Format(models.TextChoices):
        MIXER = "mixer", "Mixer: everyone meets as many others as possible"
        SWISS = "swiss", "Swiss: those close in the standings meet"
        KNOCKOUT = "knockout", "Knockout: the best of each table go on"

    class Status(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    league = models.ForeignKey("games.League", models.PROTECT, related_name="tournaments")
    name = models.CharField(max_length=80)
    variant = models.ForeignKey("games.Variant", models.PROTECT, related_name="tournaments")
    format = models.CharField(max_length=10, choices=Format, default=Format.MIXER)
    table_size = models.PositiveSmallIntegerField(
        "players at a table",
        default=4,
        validators=_between(TABLE_SIZES[0], TABLE_SIZES[-1]),
        help_text="Some tables have one fewer when the numbers do not divide.",
    )
    rounds = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=_between(1, MOST_ROUNDS),
        help_text="For a mixer or a Swiss, not counting the knockout after a cut.",
    )
    advance = models.PositiveSmallIntegerField(
        "going on from each table",
        default=1,
        validators=[MinValueValidator(1)],
        help_text="In a knockout. At most half of a table.",
    )
    cut = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=_between(2, MOST_ENTRANTS),
        help_text="After its rounds, this many of the best play a knockout. Empty means none.",
    )
    points = ArrayField(
        models.PositiveSmallIntegerField(validators=[MaxValueValidator(1000)]),
        size=20,
        default=usual_points,
        verbose_name="points by place",
        help_text="First place first, with commas between. Later places get nothing.",
    )
    counts = models.BooleanField(
        "counts in the league's standings",
        default=True,
        help_text="If not, its matches are friendlies.",
    )
    walkovers_count = models.BooleanField(
        "walkovers count in the league's standings",
        default=False,
        db_default=False,
        help_text="Whoever is left alone at a table by absences gets a win's points there too.",
    )
    starts_at = models.DateTimeField(null=True, blank=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, editable=False)
    #: A manager finished it, so no correction starts it again.
    ended_early = models.BooleanField(default=False, editable=False)
    #: A manager reopened it with nothing left to play, so it does not finish again at once.
    held_open = models.BooleanField(db_default=False, default=False, editable=False)
    #: For the organiser: what became of the latest draft. It names nobody, since names are erased.
    draft_note = models.TextField(db_default="", default="", editable=False)
    #: How often its entry in the league's calendar has changed, and when it last did.
    calendar_sequence = models.PositiveIntegerField(db_default=0, default=0, editable=False)
    calendar_changed_at = models.DateTimeField(null=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    started_at = models.DateTimeField(null=True, editable=False)
    finished_at = models.DateTimeField(null=True, editable=False)

    objects = TournamentQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "-id"]
        constraints = [
            models.CheckConstraint(
                name="only_a_knockout_has_no_set_rounds",
                condition=Q(format="knockout", rounds=None, cut=None)
                | Q(format__in=["mixer", "swiss"], rounds__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_over(self) -> bool:
        return self.status in (Tournament.Status.FINISHED, Tournament.Status.CANCELLED)


class Entrant(models.Model):
    """Like a seat, it keeps the membership that entered. Its player follows claims and merges."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        WITHDRAWN = "withdrawn"

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey("players.Player", models.PROTECT, related_name="entries")
    membership = models.ForeignKey("games.Membership", models.PROTECT, related_name="entries")
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    #: A manager withdrew them, so only a manager brings them back.
    removed = models.BooleanField(db_default=False, default=False)
    #: Cast once, as they enter. Of those whom nothing else separates, the lowest goes first.
    lot = models.FloatField(db_default=Random())
    #: They won a tournament that has finished. Corrections keep it true.
    won = models.BooleanField(default=False)
    entered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(name="nobody_enters_twice", fields=["tournament", "player"])
        ]

    def __str__(self) -> str:
        return f"Entrant {self.id}"


def _entrant_ids() -> Any:
    return ArrayField(models.BigIntegerField(), default=list, blank=True)


class TournamentRound(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="drawn", db_index=False)
    number = models.PositiveSmallIntegerField()
    knockout = models.BooleanField(default=False)
    #: What the draw's chances came from.
    seed = models.BigIntegerField()
    bye_ids: "models.Field[list[int], list[int]]" = _entrant_ids()
    #: In the first round of a knockout, everyone in it, from the top seed down.
    seeding: "models.Field[list[int], list[int]]" = _entrant_ids()
    #: In the first round after a cut, those among whom the lot decided who is in it.
    by_lot_ids: "models.Field[list[int], list[int]]" = _entrant_ids()
    #: The tables that the draw meant for later rounds, from which the next draw starts.
    plan = models.JSONField(default=list)
    drawn_at = models.DateTimeField(default=timezone.now)
    #: None while it is a draft.
    started_at = models.DateTimeField(null=True)
    #: From then on, members neither start nor report its tables.
    closes_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_round_per_number", fields=["tournament", "number"]),
            models.UniqueConstraint(
                name="one_draft_at_a_time", fields=["tournament"], condition=Q(started_at=None)
            ),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def in_a_sentence(self) -> str:
        return f"round {self.number}"


class Table(models.Model):
    """Of the matches that name it, one at most is neither voided nor abandoned."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    round = models.ForeignKey(
        TournamentRound, models.CASCADE, related_name="tables", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    #: Everyone who was drawn here, in seat order.
    entrant_ids: "models.Field[list[int], list[int]]" = _entrant_ids()
    #: Those of them who did not turn up.
    absent_ids: "models.Field[list[int], list[int]]" = _entrant_ids()
    #: Those of the absent who withdrew. Coming back in time, or a result, seats them again.
    withdrawn_ids: "models.Field[list[int], list[int]]" = _entrant_ids()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_table_per_number", fields=["round", "number"])
        ]

    def __str__(self) -> str:
        return f"Table {self.number}"

    @property
    def present_ids(self) -> list[int]:
        return [entrant for entrant in self.entrant_ids if entrant not in self.absent_ids]

    def player_ids(self) -> list[uuid.UUID]:
        """Of those present, in seat order."""
        players = dict(Entrant.objects.filter(id__in=self.entrant_ids).values_list("id", "player"))
        return [players[entrant] for entrant in self.present_ids]
