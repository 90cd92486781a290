from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.admin.charts import MOST_POINTS, NAME_HEIGHT, WIDE, rating_chart
from games.leagues.access import Actor
from games.leagues.corrections import void
from games.leagues.standings.ratings import Rated, Ratings
from games.models import League, Match
from tests.games.admin.staff import words
from tests.games.leagues.club import A_WEDNESDAY

HOSTILE = "<i>{{x}}"
PAGES = ["{}/dashboard/", "{}/result/", "{}/change/", "/admin/games/membership/"]
PAGES += ["/admin/games/season/", "/admin/games/correction/", "/leagues/open/"]


def test_it_shows_tie_breaks_meetings_stuck_matches_and_a_verdict_on_the_dice(club, organiser):
    club.season(points=[1, 1], tie_breaks=["wins"])
    club.result("Ada", "Bo")
    keeper = club.account("Keeper", role="scorekeeper")
    table = club.create(keeper, "Cy", "Di", real_dice=True)
    while table.match["status"] == "playing":
        table.turn(*[(3, 3, 3, 3, 1), (6, 6, 6, 6, 5)][table.match["awaiting"][0]["seat"]])
    stuck = club.create(keeper, "Ada", "Di")
    Match.objects.filter(id=stuck.id).update(moved_at=timezone.now() - timedelta(hours=2))
    season = words(organiser.get(f"{organiser.home}/dashboard/?season=s1"))
    assert "1 Ada tie-break: most wins 1 1 1" in season
    assert "Ada 1–0 Bo 0–1" in season
    assert "Ada Di Playing; nothing has happened for 2 hours. Abandon" in season
    assert "Real dice: 30 thrown [1] 3 [2] 0 [3] 12 [4] 0 [5] 3 [6] 12 Too few" in words(
        organiser.get(f"{organiser.home}/dashboard/")
    )


def test_no_page_takes_more_statements_as_the_league_grows_and_names_stay_text(club, organiser):
    League.objects.update(public=True, slug="open", name=HOSTILE)

    def grow(n):
        names, at = [f"{HOSTILE}{n}{each}" for each in "abc"], A_WEDNESDAY + timedelta(hours=n)
        club.result(*names, at=at)
        void(club.result(*names), HOSTILE, Actor.operator(HOSTILE))
        club.league.seasons.filter(id=club.season(f"203{n}-01-01", f"203{n}-02-01").id).update(
            name=HOSTILE
        )

    def statements(page):
        with CaptureQueriesContext(connection) as made:
            text = organiser.get(page.format(organiser.home)).text
        assert "&lt;i&gt;{{x}}" in text
        assert HOSTILE not in text
        return len(made)

    grow(0)
    few = list(map(statements, PAGES))
    for n in (1, 2, 3):
        grow(n)
    assert all(statements(page) <= count for page, count in zip(PAGES, few, strict=True))


def test_an_unknown_export_is_not_found(organiser):
    assert organiser.get(f"{organiser.home}/export/?as=pdf").status_code == 404


@pytest.mark.parametrize("slope", [0, 0.001, -3])
def test_a_chart_stays_in_its_frame_with_its_labels_apart(slope):
    start = datetime(2024, 1, 1, tzinfo=UTC)
    rated = Rated(matches=list(range(1000)), ratings=[n * slope for n in range(1000)])
    times = [start + timedelta(hours=n) for n in range(1000)]
    ratings = Ratings(players=dict.fromkeys("ABCDEFGH", rated), times=times)
    lines = rating_chart(ratings, [(name, name) for name in "ABCDEFGH"], UTC).lines
    heights = [float(point.split(",")[1]) for point in lines[0].points.split()]
    assert len(heights) <= MOST_POINTS + 2
    assert all(WIDE.top <= y <= WIDE.bottom for y in [*heights, *(line.name_y for line in lines)])
    assert all(b.name_y - a.name_y > NAME_HEIGHT - 0.01 for a, b in pairwise(lines))
