from games.leagues.access import Actor
from games.leagues.results import void
from tests.games.admin.staff import words
from tests.games.leagues.club import Club


def test_a_private_league_has_no_page_and_looks_like_no_league(db, client):
    private, missing = client.get(f"/leagues/{Club().slug}/"), client.get("/leagues/nothing/")
    assert (private.status_code, private.content) == (404, missing.content)


def test_a_public_league_shows_its_table_for_all_time_or_a_season(db, client):
    club = Club(public=True)
    club.season(points=[10], minimum_matches=2)
    club.result("Ada", "Bo")
    club.result("Ada", "Cy")
    path = f"/leagues/{club.slug}/"
    assert "1 Ada 2 2 20" in words(client.get(path))
    assert "Fewer than 2 matches so far 2 " in words(client.get(path, {"season": "s1"}))
    assert client.get(path, {"season": "\x00"}).status_code == 404


def test_it_shows_nothing_that_is_for_members(db, client):
    club = Club(public=True)
    club.account("Ada", reference="member-007")
    club.result("Ada", "Bo")
    void(club.result("Voided", "Bo"), "A mistake", Actor.operator("organiser"))
    keeper = club.account("Keeper", role="scorekeeper")
    club.create(keeper, "Thirsty", "Ada", "Bo", variant="three-man").move("finish")
    page = client.get(f"/leagues/{club.slug}/").text
    assert "Ada" in page
    assert not [
        each for each in ("member-007", "Voided", "Thirsty", club.league.join_code) if each in page
    ]
