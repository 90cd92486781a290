from datetime import timedelta

import pytest
from django.utils import timezone

from games.leagues.activity import recent_matches, stuck_matches
from games.leagues.dice_fairness import Fairness, fairness
from games.models import Match


def test_faces_are_counted_by_whose_dice_they_were(club):
    table = club.create(club.account("Sam", role="scorekeeper"), "Ada", "Bo", real_dice=True)
    table.turn(3, 3, 1, 6, 6)
    table.move("leave", seat=1)
    server, real = fairness(club.league)
    assert (server.dice, real.counts) == (0, [1, 0, 2, 0, 0, 2])
    assert "Too few" in real.verdict


@pytest.mark.parametrize(
    ("off_by", "chance", "verdict"),
    # Of 6,000 dice, these give chi-squared of 0, 11.25, 16.2 and 45. The chances are from tables.
    [(0, 1, "look fair."), (75, 0.0466, "look fair."), (90, 0.0063, "uneven"), (150, 0, "do not")],
)
def test_the_verdict_follows_the_chi_squared_test(off_by, chance, verdict):
    dice = Fairness("real", [1000 + off_by, 1000 - off_by, 1000, 1000, 1000, 1000])
    assert dice.chance == pytest.approx(chance, abs=1e-4)
    assert verdict in dice.verdict


def test_a_match_is_stuck_after_an_hour_with_no_move(club):
    ada, bo = club.account("Ada"), club.account("Bo")
    finished, quiet = club.result("Ada", "Bo"), club.start(ada, bo)
    Match.objects.update(moved_at=timezone.now() - timedelta(minutes=61))
    club.start(ada, bo)
    assert [str(match.id) for match in stuck_matches(club.league)] == [quiet.id]
    assert list(recent_matches(club.league)) == [finished]
