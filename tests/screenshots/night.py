"""Takes the pictures of a night and its screen: `.venv/bin/pytest tests/screenshots/night.py`."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.leagues.access import OPERATOR
from games.leagues.seasons import create_season
from tests.games.admin.tournaments.organiser import PHONE, TELEVISION, Organiser
from tests.games.admin.tournaments.staged import StagedNight
from tests.games.leagues.club import Club
from tests.screenshots.strips import IMAGES, save_strip
from tests.support.api import Table, ok

BIRDS = """Avocet Bittern Curlew Dunlin Egret Fulmar Gannet Heron Ibis Jackdaw Kestrel Lapwing
    Merlin Nightjar Osprey Puffin Quail Redshank Siskin Teal Wagtail Wren Whimbrel Wigeon Skylark
    Starling Swift Raven Robin Plover Petrel Linnet Kittiwake Goldcrest""".split()  # noqa: SIM905


def test_take_the_pictures(orm_server, new_page):
    club, today = (
        Club(public=True, name="The Dog and Duck", slug="dog-and-duck"),
        timezone.localdate(),
    )
    days = {"starts_on": today - timedelta(days=30), "ends_on": today + timedelta(days=30)}
    create_season(club.league, OPERATOR, name="This season", **days)
    keeper = club.account("Landlord", role="scorekeeper")
    night = StagedNight(club, *BIRDS, name="Thursday night", rounds=3)
    organiser, steps = Organiser(new_page(**PHONE), orm_server, club.league), []

    organiser.open(f"entrants/{night.id}")
    organiser.tick("Bittern", "Gannet", "Heron")
    steps.append(organiser.page.screenshot())
    night.play()
    organiser.open(f"night/{night.id}")
    organiser.press("Draw round 2")
    organiser.tick(night.seating(2)[0][1])
    steps.append(organiser.page.screenshot())
    organiser.press("Start round 2")
    for number in 2, 6, 7:
        organiser.enter_result(number, *reversed(night.seating(2)[number - 1]))
    for table, turns in zip(night.tables(2)[::2], (9, 10, 7), strict=False):
        match = Table(keeper, ok(keeper.post("/matches", {"table": str(table.id)}), 201))
        for _ in range(turns):
            if match.match["status"] == "playing":
                match.move("roll")
                match.move("keep", positions=[0, 1, 2, 3, 4])
    organiser.open(f"night/{night.id}")
    steps.append(organiser.page.screenshot())
    organiser.follow("Table 4")
    organiser.tap_in_order(*[night.seating(2)[3][seat] for seat in (2, 0, 1, 3)])
    steps.append(organiser.page.screenshot())
    save_strip(new_page, "organisers-night", steps)

    screen = new_page(**TELEVISION)
    screen.goto(f"{orm_server.url}{club.path}/screen/")
    expect(screen.locator(".to-play").first).to_be_visible()
    screen.screenshot(path=IMAGES / "screen.png")
