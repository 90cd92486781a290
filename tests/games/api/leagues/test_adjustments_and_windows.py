import pytest

from players.core.rates.counters import counters
from tests.games.leagues.club import body_of
from tests.support.api import ok, pointers, refusal


def test_an_adjustment_counts_until_it_is_taken_back_and_its_reason_is_for_members(club, anyone):
    club.report("Ada", "Bo")
    penalty = ok(club.adjust("Ada", -2.25), 201)
    rows = anyone.all(f"{club.path}/standings")
    assert [(row["name"], row["points"], row["adjustment"]) for row in rows] == [
        ("Bo", 1, 0),
        ("Ada", 0.75, -2.25),
    ]
    assert (penalty["points"], penalty["on"], penalty["reason"]) == (
        -2.25,
        "2024-03-06",
        "Late again",
    )
    assert club.account("Cy").all(f"{club.path}/adjustments") == [penalty]
    assert anyone.all(f"{club.path}/adjustments") == [penalty | {"reason": None}]
    path = f"/adjustments/{penalty['id']}"
    assert [club.send("DELETE", path).status_code for _ in range(2)] == [204, 404]
    assert club.points() == {"Ada": 3, "Bo": 1}


@pytest.mark.parametrize("points", [0, 0.125, 1e-9, 1e300, 10**400, "3", True])
def test_points_are_a_number_to_two_decimals(club, points):
    assert pointers(club.adjust("Ada", points)) == ["#/points"]


@pytest.mark.parametrize(
    ("query", "points", "adjustments"),
    [
        ("since=2024-03-06", {"Bo": 3, "Ada": 1.5}, 1),
        ("until=2024-03-06", {"Ada": 3, "Bo": 1}, 0),
        ("since=2024-03-06T05:00:00Z&until=2024-03-06T05:00:01Z", {"Bo": 3, "Ada": 1.5}, 1),
        ("since=2024-03-06T05:00:01Z", {}, 0),
        ("since=0001-01-01&until=9999-12-31T23:59:59Z", {"Ada": 4.5, "Bo": 4}, 1),
    ],
)
def test_a_window_goes_by_the_leagues_midnight_and_leaves_out_its_end(
    club, query, points, adjustments
):
    club.report("Ada", "Bo", played_at="2024-03-05T23:59:59-05:00")
    club.report("Bo", "Ada", played_at="2024-03-06T00:00:00-05:00")
    ok(club.adjust("Ada", 0.5), 201)
    assert club.points(f"?{query}") == points
    assert len(club.boss.all(f"{club.path}/adjustments?{query}")) == adjustments
    assert body_of(club.send("GET", f"/standings.csv?{query}")).count(b"\n") == 1 + len(points)


def test_a_window_ends_after_it_begins(club):
    assert pointers(club.send("GET", "/export?since=2024-03-06&until=2024-03-06")) == ["#/until"]


def test_only_a_window_that_is_not_cached_counts_against_the_rate(club, settings):
    club.report("Ada", "Bo")
    settings.RATE_LIMITS = True
    settings.RATES = settings.RATES | {"windows": ("1/hour", "windows")}
    counters.cache_clear()
    for query in "", "?since=2024-01-01", "?since=2024-01-01", "":
        assert club.points(query) == {"Ada": 3, "Bo": 1}
    assert refusal(club.send("GET", "/standings?since=2024-01-02")) == (429, "rate_limited")


@pytest.mark.parametrize("part", ["/standings", "/standings.csv"])
def test_standings_that_have_not_changed_are_a_304(club, part):
    club.report("Ada", "Bo")
    known = {"If-None-Match": club.send("GET", part)["ETag"]}
    same = club.send("GET", part, headers=known)
    assert (same.status_code, same["ETag"], same.content) == (304, known["If-None-Match"], b"")
    assert "Cache-Control" in same
    ok(club.send("PATCH", f"/members/{club.id_of('Ada')}", {"name": "Ada L"}))
    assert club.send("GET", part, headers=known).status_code == 200
