"""Bonuses and penalties, which the standings add to a member's points."""

from datetime import date
from decimal import Decimal, InvalidOperation

from games.leagues.access import Actor
from games.leagues.changes import changing, checked_reason
from games.leagues.members.locks import check_admitted, refresh
from games.models import Correction, Membership
from games.models.adjustment import MOST_POINTS, Adjustment
from games.models.season import YEARS
from players.core.problems import Invalid, NotFound


def add_adjustment(
    member: Membership, points: Decimal | float | str, on: date, reason: str, by: Actor
) -> Adjustment:
    with changing(member.league_id, by) as edit:
        refresh(member)
        check_admitted(member)
        if on.year not in YEARS:
            raise Invalid.at("on", detail=f"Keep to the years {YEARS[0]} to {YEARS[-1]}.")
        adjustment = member.adjustments.create(
            league_id=member.league_id,
            player=member.player,
            points=_checked_points(points),
            on=on,
            reason=checked_reason(reason, required=True),
        )
        edit.log(Correction.Kind.ADJUST, adjustment.reason, f"{adjustment}.", member=member)
        edit.announce("adjusted")
    return adjustment


def delete_adjustment(adjustment: Adjustment, by: Actor) -> None:
    with changing(adjustment.league_id, by) as edit:
        if not Adjustment.objects.filter(id=adjustment.id).delete()[0]:
            raise NotFound("That adjustment has been deleted already.")
        edit.log(Correction.Kind.UNADJUST, note=f"{adjustment}.", member=adjustment.membership)
        edit.announce("adjusted")


def _checked_points(given: Decimal | float | str) -> Decimal:
    try:
        points = Decimal(str(given))
        if 0 < points.copy_abs() <= MOST_POINTS and points == round(points, 2):
            return round(points, 2)
    except InvalidOperation:
        pass
    raise Invalid.at(
        "points",
        detail=f"Give a number from -{MOST_POINTS} to {MOST_POINTS} that is not 0, "
        "with at most two decimals.",
    )
