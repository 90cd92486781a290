"""A player's form at Threes: how well they choose, and how well the dice treat them."""

from decimal import Decimal
from typing import Any

from django.db.models import DecimalField, Q, QuerySet, Sum
from django.db.models.functions import Cast
from msgspec import Struct

from games.models import Seat
from games.strategy.figures import DECIMALS, accuracy, tidy

#: A `Reviewed`. Luck is a decimal, since a sum of floats would depend on their order.
REVIEWED = f"in_points, luck::numeric(20, {DECIMALS})::text, rounds, choices, mistakes"


class Reviewed(Struct, frozen=True, gc=False):
    """A seat's review, as in `SeatReview`."""

    in_points: bool
    luck: Decimal
    rounds: int
    choices: int
    mistakes: int


class Form(Struct, frozen=True):
    """Over the reviewed matches. Each figure is null if none of them bears on it.

    `accuracy` is the share of keeps with no mistake, of those where one was possible. `luck` is
    the marks, or lives saved, that the dice gave in a mean round. `luck_points` stands in for it
    where totals are added up: the points that the dice saved in a mean turn.
    """

    accuracy: float | None
    luck: float | None
    luck_points: float | None


#: A sum of floats depends on the order of the rows, which a restore or a new query plan changes.
LUCK = Cast("review__luck", DecimalField(max_digits=20, decimal_places=DECIMALS))
SUMS = {
    "choices": Sum("review__choices", default=0),
    "mistakes": Sum("review__mistakes", default=0),
    "luck": Sum(LUCK, filter=Q(review__in_points=False)),
    "rounds": Sum("review__rounds", filter=Q(review__in_points=False)),
    "points": Sum(LUCK, filter=Q(review__in_points=True)),
    "turns": Sum("review__rounds", filter=Q(review__in_points=True)),
}


def form_of(seats: QuerySet[Seat]) -> Form:
    return form_from(seats.aggregate(**SUMS))


def form_from(sums: dict[str, Any]) -> Form:
    return Form(
        accuracy=accuracy(sums["choices"], sums["mistakes"]),
        luck=tidy(float(sums["luck"]) / sums["rounds"]) if sums["rounds"] else None,
        luck_points=tidy(float(sums["points"]) / sums["turns"]) if sums["turns"] else None,
    )
