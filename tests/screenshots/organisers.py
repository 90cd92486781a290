"""Takes the pictures in docs/organisers.md: `.venv/bin/pytest tests/screenshots/organisers.py`."""

from django.contrib.auth.models import User
from django.core.management import call_command

from games.leagues.access import Actor
from games.leagues.members.managers import create_league_token
from games.models import League
from games.stats.reviews.storage import store_due_reviews
from tests.support.browser import log_in
from tests.support.server import ROOT

ROSTER = b"name;role;reference;phone\nAvocet;scorekeeper;001\nKestrel;;014\nLapwing;;015\nHeron\n"


def test_take_the_pictures(orm_server, new_page):
    call_command("demo")
    while store_due_reviews():
        pass
    league = League.objects.get(slug="demo")
    league.organisers.add(User.objects.create_user("organiser", password="birdsong", is_staff=True))
    page = new_page(viewport={"width": 1200, "height": 600})
    log_in(page, orm_server, "organiser", "birdsong")

    def take(name, width=1040, part="#content", tallest=1600):
        page.set_viewport_size({"width": width, "height": 200})
        box, path = page.locator(part).bounding_box(), ROOT / f"docs/images/organisers-{name}.png"
        top = box["y"] + page.evaluate("scrollY")
        clip = box | {"y": top, "height": min(box["height"], tallest)}
        page.screenshot(path=path, clip=clip, full_page=True)

    def go(*links):
        for link in links:
            page.locator("#content").get_by_role("link", name=link, exact=True).first.click()
            page.wait_for_load_state()

    page.goto(f"{orm_server.url}/admin/games/league/{league.id}/dashboard/?season=first")
    take("dashboard", 1200)
    go("Void")
    page.fill("#id_reason", "Entered twice")
    take("void")
    go("Dashboard", "Amend")
    take("amend", 390)
    go("Adjustments")
    page.select_option("#id_member", label="Curlew")
    page.get_by_label("A penalty").check()
    page.fill("#id_points", "2")
    page.fill("#id_reason", "Missed the final")
    take("adjustments", 390)
    create_league_token(league, "Chat bot", Actor.operator("organiser"))
    go("Organisers")
    take("organisers")
    go("Seasons", "First season")
    take("season")
    go("Members", "Import a roster")
    page.set_input_files("#id_file", {"name": "club.csv", "mimeType": "text/csv", "buffer": ROSTER})
    page.get_by_role("button", name="Preview").click()
    take("roster")
    page.get_by_role("button", name="Import").click()
    take("codes")
    go("Members")
    take("members")
    go("Record a result")
    for night in (["Heron", "Lapwing (015)"], ["Kestrel (014)", "Curlew", "Egret"]):
        if page.input_value("#id_member_1"):
            page.get_by_role("button", name="Save and enter the next").click()
        for number, name in enumerate(night, 1):
            page.select_option(f"#id_member_{number}", label=name)
    take("result", 1200)
    page.goto(f"{orm_server.url}/leagues/demo/?season=first")
    take("phone", 375, "body", 760)
