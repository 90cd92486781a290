import pytest

from tests.support.api import ok, pointers, refusal
from tests.support.factories import LeagueFactory, VariantFactory

SPRING = {"name": "Spring 2024", "starts_on": "2024-03-01", "ends_on": "2024-05-31"}


def test_a_manager_changes_only_the_settings_that_it_names(club):
    before = ok(club.send("GET"))
    changes = {"name": "Tuesdays", "public": False, "weekly_cap": 3, "variants": ["threes"]}
    assert ok(club.send("PATCH", "", changes)) == before | changes == ok(club.send("GET"))
    assert ok(club.send("PATCH", "", {"weekly_cap": None}))["weekly_cap"] is None
    assert before["membership"] == {
        "role": "player",
        "status": "active",
        "name": "Boss",
        "manages": True,
        "namesake": None,
    }


@pytest.mark.parametrize(
    "bad", [{"time_zone": "Mars/Olympus"}, {"slug": "taken"}, {"variants": ["theirs"]}]
)
def test_a_bad_setting_is_named_and_none_is_saved(club, bad):
    VariantFactory(league=LeagueFactory(slug="taken"), slug="theirs")
    before = ok(club.send("GET"))
    (pointer,) = pointers(club.send("PATCH", "", {"name": "New", **bad}))
    assert pointer.startswith(f"#/{next(iter(bad))}")
    assert ok(club.send("GET")) == before


def test_renewing_the_code_ends_the_old_one_and_a_repeat_renews_nothing(club, di):
    old, key = ok(club.send("GET", "/code")), {"Idempotency-Key": "k"}
    new = ok(club.send("POST", "/code", headers=key))
    assert (
        old != new == ok(club.send("POST", "/code", headers=key)) == ok(club.send("GET", "/code"))
    )
    assert refusal(club.send("POST", "/join", old, di)) == (403, "forbidden")
    assert ok(club.send("POST", "/join", new, di))["membership"]["manages"] is False


def test_a_season_is_made_changed_and_deleted_and_the_standings_follow(club):
    club.report("Ada", "Bo", played_at="2024-03-06")
    made = club.send("POST", "/seasons", SPRING)
    season = ok(made, 201)
    assert (season["slug"], season["points"]) == ("spring-2024", [3, 1, 0])
    assert (
        [ok(club.boss.get(made["Location"]))] == club.boss.all(f"{club.path}/seasons") == [season]
    )
    changed = ok(club.send("PATCH", "/seasons/spring-2024", {"points": [10, 4]}))
    assert changed == season | {"points": [10, 4]}
    assert club.points("?season=spring-2024") == {"Ada": 10, "Bo": 4}
    assert club.send("DELETE", "/seasons/spring-2024").status_code == 204
    assert refusal(club.send("DELETE", "/seasons/spring-2024")) == (404, "not_found")
    assert club.points() == {"Ada": 3, "Bo": 1}


@pytest.mark.parametrize(
    ("bad", "field"),
    [
        ({"starts_on": "2024-05-31"}, "starts_on"),
        ({"ends_on": "2024-01-01"}, "ends_on"),
        ({"ends_on": "2024-09-31"}, "ends_on"),
        ({"points": [1, 3]}, "points"),
        ({"slug": "spring-2024"}, "slug"),
    ],
)
def test_a_bad_season_names_its_field(club, bad, field):
    ok(club.send("POST", "/seasons", SPRING), 201)
    summer = {"name": "Summer", "starts_on": "2024-06-01", "ends_on": "2024-08-31"}
    assert pointers(club.send("POST", "/seasons", summer | bad)) == [f"#/{field}"]
