"""A tournament's rounds and their tables. They name entrants by id, in order."""

import uuid
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.tournament import Entrant, Tournament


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
    #: The tables that the draw meant for later rounds, from which the next draw starts.
    plan = models.JSONField(default=list)
    drawn_at = models.DateTimeField(default=timezone.now)
    #: None while it is a draft.
    started_at = models.DateTimeField(null=True)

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
