"""Seven matches at 3, 1 and 0 points, with a three-way tie, worked out by hand.

match  first    second          third      Ada   Bo    Cy    Di
1      Ada (4)  Bo (8)          Cy (9)     3     1     0
2      Bo (2)   Cy (3) and Di                    3     0.5   0.5
3      Ada (8)  Cy (0) and Di              3           0.5   0.5
4      Bo       Cy                               3     1
5      Cy       Ada             Di         1           3     0
6      Eve      Cy                                     1
7      Eve      Cy                                     1
                                 points    7     7     7     1     and Eve 6
                                   wins    2     2     1
                             mean total    6     5     4

Ada placed above Bo once and never below; above Cy twice and below once. Bo placed above Cy three
times. Among all three, that is Ada +2, Bo +2 and Cy -4.
"""

import pytest

from games.leagues.standings.table import Meetings, head_to_head
from tests.support.api import ok


@pytest.fixture(autouse=True)
def played(open_club):
    open_club.result("Ada", "Bo", "Cy", Ada=4, Bo=8, Cy=9)
    open_club.result("Bo", "Cy Di", Bo=2, Cy=3)
    open_club.result("Ada", "Cy Di", Ada=8, Cy=0)
    open_club.result("Bo", "Cy")
    open_club.result("Cy", "Ada", "Di")
    open_club.result("Eve", "Cy")
    open_club.result("Eve", "Cy")


def test_the_usual_tie_breaks_go_by_wins_and_then_head_to_head(open_club, anyone):
    rows = ok(anyone.get(f"{open_club.path}/standings"))["results"]
    fields = ["rank", "matches", "wins", "points", "mean_total", "tie_break"]
    assert [(row["player"]["name"], *map(row.get, fields)) for row in rows] == [
        ("Ada", 1, 3, 2, 7, 6, "head_to_head"),
        ("Bo", 2, 3, 2, 7, 5, "head_to_head"),
        ("Cy", 3, 7, 1, 7, 4, "wins"),
        ("Eve", 4, 2, 2, 6, None, None),
        ("Di", 5, 3, 0, 1, None, None),
    ]


def test_each_order_of_tie_breaks_gives_its_own_table(open_club):
    season = open_club.season()
    for tie_breaks, top in [
        (["mean_total"], ["1 Cy mean_total", "2 Bo mean_total", "3 Ada mean_total"]),
        (
            ["head_to_head", "mean_total"],
            ["1 Bo mean_total", "2 Ada mean_total", "3 Cy head_to_head"],
        ),
        (["wins"], ["1 Ada wins", "1 Bo wins", "3 Cy wins"]),
        ([], ["1 Ada None", "1 Bo None", "1 Cy None"]),
    ]:
        season.tie_breaks = tie_breaks
        ranks, placed_by = open_club.column("rank", season), open_club.column("tie_break", season)
        assert [f"{rank} {name} {placed_by[name]}" for name, rank in ranks.items()][:3] == top
        assert ranks["Eve"] == 4


def test_rating_breaks_a_tie_for_the_higher(open_club):
    season = open_club.season(tie_breaks=["rating"])
    first, second, third, *_ = open_club.column("rating", season).values()
    assert first > second > third
    assert list(open_club.column("tie_break", season).values())[:3] == ["rating"] * 3


def test_those_short_of_the_minimum_come_last(open_club):
    qualified = open_club.column("qualified", open_club.season(minimum_matches=3))
    assert list(qualified.items())[-2:] == [("Di", True), ("Eve", False)]


def test_head_to_head_counts_places_above_below_and_level(open_club):
    grid = head_to_head(open_club.league)
    ada, cy, di, eve = (open_club[name].player_id for name in ["Ada", "Cy", "Di", "Eve"])
    assert (grid[ada, cy], grid[cy, ada]) == (Meetings(2, 1, 0), Meetings(1, 2, 0))
    assert grid[cy, di] == Meetings(1, 0, 2)
    assert (ada, eve) not in grid
