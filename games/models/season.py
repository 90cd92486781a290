from datetime import datetime, time, timedelta

from django.contrib.postgres.constraints import ExclusionConstraint
from django.contrib.postgres.fields import (
    ArrayField,
    BigIntegerRangeField,
    DateRangeField,
    RangeOperators,
)
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Func, Q, Value

YEARS = range(1900, 3000)
#: The largest `best_matches` or `best_nights`.
MOST_COUNTED = 1000


class TieBreak(models.TextChoices):
    WINS = "wins", "Most wins"
    HEAD_TO_HEAD = "head_to_head", "Head to head"
    MEAN_TOTAL = "mean_total", "Lowest mean total"
    RATING = "rating", "Highest rating"


def usual_points() -> list[int]:
    return [3, 1, 0]


def usual_tie_breaks() -> list[str]:
    return list(TieBreak.values)


def _span(kind: str, first: str, last: str, field: "models.Field[object, object]") -> Func:
    return Func(F(first), F(last), Value("[]"), function=kind, output_field=field)


class Season(models.Model):
    """A stretch of days with its own scoring, so that a new season changes no old table."""

    league = models.ForeignKey("games.League", models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=60, help_text="Such as Spring 2027.")
    slug = models.SlugField("short name", help_text="Part of the web address of its standings.")
    starts_on = models.DateField("first day")
    ends_on = models.DateField("last day")
    points = ArrayField(
        models.PositiveSmallIntegerField(validators=[MaxValueValidator(1000)]),
        size=20,
        default=usual_points,
        verbose_name="points by place",
        help_text="First place first, with commas between. Later places get nothing. "
        "Players who share a place split the points of the places that they cover.",
    )
    minimum_matches = models.PositiveSmallIntegerField(
        default=0, help_text="Those who have played fewer are listed below everyone else."
    )
    best_matches = models.PositiveSmallIntegerField(
        "count only the best matches",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_COUNTED)],
        help_text="How many of each member's matches earn points. Empty means all of them.",
    )
    best_nights = models.PositiveSmallIntegerField(
        "or only the best nights",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_COUNTED)],
        help_text="How many of each member's nights earn points. A tournament is one night, and "
        "so are a day's other matches.",
    )
    tie_breaks = ArrayField(
        models.CharField(max_length=12, choices=TieBreak),
        default=usual_tie_breaks,
        blank=True,
        verbose_name="tie-breaks",
        help_text="What separates players who are level on points, in order.",
    )

    class Meta:
        ordering = ["starts_on"]
        constraints = [
            models.UniqueConstraint(
                name="one_season_per_short_name",
                fields=["league", "slug"],
                violation_error_message="Another season of this league has that short name.",
            ),
            models.CheckConstraint(
                name="a_season_ends_after_it_starts", condition=Q(ends_on__gte=F("starts_on"))
            ),
            ExclusionConstraint(
                name="seasons_do_not_overlap",
                # A range of one league stands in for equality, which would need an extension.
                expressions=[
                    (
                        _span("int8range", "league", "league", BigIntegerRangeField()),
                        RangeOperators.OVERLAPS,
                    ),
                    (
                        _span("daterange", "starts_on", "ends_on", DateRangeField()),
                        RangeOperators.OVERLAPS,
                    ),
                ],
                deferrable=models.Deferrable.DEFERRED,
                violation_error_message="Those days overlap another season.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if faults := self._faults():
            raise ValidationError(faults)

    @property
    def span(self) -> tuple[datetime, datetime]:
        """Its first moment, and the first moment after it, by the league's clock."""
        zone, after = self.league.zone, self.ends_on + timedelta(days=1)
        return datetime.combine(self.starts_on, time(), zone), datetime.combine(after, time(), zone)

    def _faults(self) -> dict[str, str]:
        faults = {}
        if self.points and self.points != sorted(self.points, reverse=True):
            faults["points"] = "Put first place first: no place earns more than the one above."
        if self.tie_breaks and len(set(self.tie_breaks)) < len(self.tie_breaks):
            faults["tie_breaks"] = "Use each tie-break only once."
        if self.best_matches and self.best_nights:
            faults["best_nights"] = "Count the best matches or the best nights. Clear one of them."
        if not (self.starts_on and self.ends_on):
            return faults
        others = Season.objects.filter(league=self.league_id or 0).exclude(id=self.id or 0)
        if self.ends_on < self.starts_on:
            faults["ends_on"] = "The last day cannot come before the first."
        elif self.starts_on.year not in YEARS or self.ends_on.year not in YEARS:
            faults["ends_on"] = f"Keep to the years {YEARS[0]} to {YEARS[-1]}."
        elif met := others.filter(starts_on__lte=self.ends_on, ends_on__gte=self.starts_on).first():
            faults["starts_on"] = f"This overlaps {met}, from {met.starts_on} to {met.ends_on}."
        return faults
