from datetime import date
from decimal import Decimal

import pytest

from games.leagues.adjustments import add_adjustment, delete_adjustment
from games.leagues.members.merges import merge, unmerge
from games.models.adjustment import Adjustment
from players.core.problems import NotFound
from tests.games.leagues.club import refused_at
from tests.support.api import ok
from tests.support.factories import OLGA

DAY = date(2024, 3, 6)


def test_an_adjustment_and_its_deletion_are_logged_with_who(club):
    mo = club.actor("my phone", roster_name="Mo", manages=True)
    penalty = add_adjustment(club["Ada"], "-2.50", DAY, "Late", mo)
    assert Adjustment.objects.get().points == Decimal("-2.5")
    delete_adjustment(penalty, club.organiser())
    with pytest.raises(NotFound):
        delete_adjustment(penalty, mo)
    log = [(c.kind, c.who, c.member, c.note) for c in club.league.corrections.with_names()]
    assert log == [
        ("unadjust", "olga", club["Ada"], "-2.5 on 2024-03-06."),
        ("adjust", "Mo", club["Ada"], "-2.5 on 2024-03-06."),
    ]


def test_bad_points_days_and_reasons_are_refused(club):
    for points in [0, "0.001", 10_001, "NaN", "-Infinity", "1e999999999", "two", ""]:
        assert refused_at(add_adjustment, club["Ada"], points, DAY, "Why", OLGA) == "points"
    assert refused_at(add_adjustment, club["Ada"], 1, date.max, "Why", OLGA) == "on"
    assert refused_at(add_adjustment, club["Ada"], 1, DAY, "\0", OLGA) == "reason"
    assert str(add_adjustment(club["Ada"], 100, DAY, "Why", OLGA)) == "+100 on 2024-03-06"


def test_adjustments_follow_claims_and_merges_in_their_own_league(club, open_club, ada, cy):
    def owners():
        return list(Adjustment.objects.order_by("points").values_list("player__name", flat=True))

    add_adjustment(club["Addie"], 1, DAY, "Before", OLGA)
    merge(club["Addie"], club["Lovelace"], OLGA)
    add_adjustment(club["Lovelace"], 2, DAY, "After", OLGA)
    ok(club.claim(ada, "Lovelace"))
    ok(open_club.claim(ada, "Elsewhere"))
    add_adjustment(open_club["Elsewhere"], 3, DAY, "Elsewhere", OLGA)
    assert owners() == ["Ada", "Ada", "Ada"]
    ok(club.claim(cy, "Lovelace"))
    unmerge(club["Addie"], OLGA)
    assert owners() == ["Addie", "Cy", "Ada"]
