from itertools import permutations

import pytest

from games.models import Seat, SeatReview
from games.stats.reviews.accuracy import form_of
from tests.support.api import ok


def stats_of(player, query=""):
    return ok(player.get(f"/players/me/stats{query}"))["threes"]


def reviewed(player, seed, **rules):
    return player.create(seed=seed, rules=rules).play_out().read("/review")["seats"][0]


def test_a_player_with_no_reviewed_match_has_no_form(ada):
    stats = stats_of(ada)
    assert (stats["accuracy"], stats["luck"], stats["luck_points"]) == (None, None, None)


def test_accuracy_is_over_all_matches_and_luck_is_kept_apart_by_unit(ada):
    tally, lives = reviewed(ada, 1, target=1), reviewed(ada, 2, scoring="lives", target=2)
    total = reviewed(ada, 3, scoring="total", target=2)
    mistakes, choices = (
        sum(seat[count] for seat in (tally, lives, total)) for count in ("mistakes", "choices")
    )
    stats = stats_of(ada)
    assert stats["accuracy"] == pytest.approx(1 - mistakes / choices)
    assert stats["luck"] == pytest.approx((tally["luck"] + lives["luck"]) / (1 + lives["rounds"]))
    assert stats["luck_points"] == pytest.approx(total["luck"] / 2)


def test_form_follows_the_filters_of_the_statistics(ada):
    reviewed(ada, 1, target=1)
    assert stats_of(ada, "?dice=seeded")["luck"] is not None
    assert stats_of(ada, "?dice=real")["luck"] is None


@pytest.mark.parametrize("in_points", [False, True])
def test_luck_is_the_same_in_whatever_order_the_rows_lie(ada, in_points):
    ada.create(seats=[{"guest": name} for name in ("Bo", "Eve", "Flo")])
    seats, forms = Seat.objects.order_by("number"), set()
    # The mean round is 0.1000000005, on the edge between two roundings.
    for lucks in permutations([0.1, 0.2, 0.700000005]):
        SeatReview.objects.all().delete()
        for seat, luck, rounds in zip(seats, lucks, [3, 3, 4], strict=True):
            SeatReview.objects.create(
                seat=seat, in_points=in_points, luck=luck, rounds=rounds, choices=1, mistakes=0
            )
        forms.add(form_of(seats))
    [form] = forms
    assert (form.luck_points if in_points else form.luck) == pytest.approx(0.1)
