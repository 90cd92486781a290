"""Every kind of page on a phone: axe-core finds nothing serious, and the text fits.

The admin's pages are found by themselves, given a row in `scene` for each parameter of their
address. Add any other page to PUBLIC or PLAY.
"""

import subprocess
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib import admin
from django.urls import reverse
from django.utils import timezone

from games.leagues.access import OPERATOR
from games.leagues.league_settings import edit_league
from games.models import League, Membership
from games.tournaments.fixtures import create_round_robin
from tests.games.admin.leagues.test_other_organisers import league_with_everything
from tests.games.admin.leagues.walk import ROWS_BY_ID, patterns
from tests.games.admin.staff import superuser
from tests.games.admin.tournaments.staged import StagedNight
from tests.games.leagues.club import Club
from tests.games.pages.play.phone import Phone
from tests.players.test_oauth import query_with
from tests.support.api import ok
from tests.support.browser import log_in
from tests.support.server import ROOT

PUBLIC = [
    "/",
    "/nothing/",
    "/leagues/",
    "/leagues/{league}/",
    "/leagues/{league}/?season=&variant=threes",
    "/leagues/{league}/embed/",
    "/leagues/{league}/records/",
    "/leagues/{league}/tournaments/",
    "/leagues/{league}/tournaments/{night}/",
    "/leagues/{league}/tournaments/{cup}/",
    "/leagues/{league}/tournaments/{fixtures}/",
    "/variants/",
    "/variants/threes/rules/",
    "/variants/three-man/rules/",
    "/variants/threes/score-sheet/",
    "/admin/login/",
    "/admin/invitation/",
    "/oauth/authorize",
    "/oauth/authorize?{app}",
    "/play/",
    "/play/#/sign-in",
]
#: Seen by a scorekeeper who has signed in.
PLAY = [
    "/oauth/authorize?{app}",
    "/play/#/",
    "/play/#/account",
    "/play/#/new",
    "/play/#/match/{lobby}",
    "/play/#/match/{threes}",
    "/play/#/match/{three_man}",
    "/play/#/match/{finished}",
    "/play/#/replay/{finished}",
    "/play/#/rules/{three_man}",
    "/play/#/league/{league}",
    "/play/#/tournament/{night}?league={league}",
    "/play/#/result/{night}?table={table}",
    "/play/#/tournament/{fixtures}?league={league}",
    "/play/#/report/{league}",
    "/play/#/statistics",
]
#: Seen at the size of a television.
SCREEN = [
    "/leagues/{league}/screen/?tournament={night}",
    "/leagues/{league}/screen/?tournament={cup}",
]
#: More of the admin than its addresses give.
ADMIN = [
    "/admin/games/match/{finished}/change/",
    "/admin/games/match/{three_man}/change/",
    "{home}/night/{fixtures}/",
    "{home}/dashboard/?since=2024-01-01",
    "/admin/games/match/?league__id__exact={league_id}",
    "/admin/games/variant/add/?game=threes",
    "/admin/games/variant/add/?game=three_man",
]
SHEET = b"date,first,second\n2024-01-09,Ada,Papadopolous\n"

LONG_NAME = "Papadopoulos"
FAULTS = Path(__file__).with_name("faults.js").read_text()


@pytest.fixture(scope="session")
def axe():
    subprocess.run(["make", "--silent", "node_modules/.installed"], cwd=ROOT, check=True)
    return ROOT / "node_modules/axe-core/axe.min.js"


def scene():
    """A scorekeeper, a row of each model, and what the addresses above are filled in with."""
    _, rows = league_with_everything(LONG_NAME.lower())
    club = Club()
    club.league = rows[League][0]
    club.slug = club.league.slug
    edit_league(club.league, OPERATOR, public=True, shows_roster_names=True, member_reports=True)
    keeper = club.account(LONG_NAME, role="scorekeeper")
    variant = club.league.house_variants.get().slug
    players = keeper, "Christopher Montgomery"
    finished = club.create(keeper, *players, variant="threes").play_out()
    three_man = club.create(keeper, *players, "Ada", variant="three-man").play_out(most=6)
    threes = club.create(keeper, *players, variant=variant)
    threes.move("roll")
    night = StagedNight(club, LONG_NAME, "Ada", "Bo", "Cy", table_size=2, rounds=2)
    night.play()
    cup = StagedNight(club, "Christopher Montgomery", "Di", "Ed", table_size=2, format="knockout")
    cup.play()
    rival = club.account("Flo")
    results = [{"player": each.id, "place": n} for n, each in enumerate([rival, keeper], 1)]
    ok(rival.post(f"/leagues/{club.slug}/reports", {"variant": "threes", "results": results}), 201)
    fixtures = create_round_robin(
        club.league,
        OPERATOR,
        name="Winter",
        variant="threes",
        players=[club[name].player_id for name in (LONG_NAME, "Flo", "Ada")],
        first_closes_at=timezone.now() + timedelta(days=1),
        every_days=7,
    )
    names = {
        "home": f"/admin/games/league/{club.league.id}",
        "league_id": club.league.id,
        "fixtures": fixtures.id,
        "league": club.slug,
        "night": night.id,
        "cup": cup.id,
        "table": night.tables(night.start())[0].id,
        "lobby": club.create(keeper, keeper, {"open": True}).id,
        "threes": threes.id,
        "three_man": three_man.id,
        "finished": finished.id,
        "app": query_with(),
    }
    return keeper, rows, names


def admin_pages(rows):
    """The first address that is drawn with each template."""
    first = {model._meta.label: each[0].pk for model, each in rows.items()}
    given = {name: first[label] for name, label in ROWS_BY_ID.items()}
    given |= {"app_label": "games", "number": 1, "opens": "screen"}
    client, by_template = superuser(), {}
    for name, parameters in patterns():
        for model in admin.site._registry:
            if name.startswith(f"{model._meta.app_label}_{model._meta.model_name}_"):
                given["object_id"] = given["id"] = first[model._meta.label]
        query = {"player": rows[Membership][0].player_id} if "member_stat" in name else None
        path = reverse(f"admin:{name}", args=[given[each] for each in parameters], query=query)
        answer = client.get(path)
        if answer.status_code == 200 and not answer.streaming and "<html" in answer.text:
            # Django's lists and forms share templates, and differ by model.
            own = name.endswith(("_changelist", "_change")) and name
            by_template.setdefault((answer.templates[0].name, own), path)
    return list(by_template.values())


def test_no_page_has_a_serious_fault(orm_server, new_page, browser_errors, axe):
    browser_errors.expect("status of 40[0134]")
    keeper, rows, names = scene()
    found = {}

    def browser(width, height):
        page = new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
        page.add_init_script(path=axe)
        return page

    def check(page):
        page.locator("h1, #login-form").first.wait_for(state="attached")
        if faults := page.evaluate(FAULTS):
            found[page.url] = faults

    def look_at(page, paths):
        for path in paths:
            # /play/ keeps the last screen until the next is ready.
            page.evaluate("document.querySelector('h1')?.remove()")
            page.goto(orm_server.url + path.format(**names))
            check(page)

    phone = browser(390, 780)
    look_at(phone, PUBLIC)
    Phone(phone, orm_server).remember(keeper, LONG_NAME)
    look_at(phone, PLAY)
    log_in(phone, orm_server)
    look_at(phone, [*admin_pages(rows), *ADMIN, "{home}/import-results/"])
    phone.set_input_files("[name=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": SHEET})
    with phone.expect_navigation():
        phone.get_by_role("button", name="Preview", exact=True).click()
    check(phone)
    look_at(browser(1920, 1080), SCREEN)
    assert not found
