"""An organiser's season in a real browser, with nothing set up behind the scenes."""

import csv
import json
import re

from playwright.sync_api import expect

from games.rules.verify import verify
from tests.support.api import ok, sign_up
from tests.support.browser import log_in

ROSTER = "Tuesday club\r\nName;Role\r\nAda;scorekeeper\r\nZoë;\r\n=1+1;\r\n".encode("cp1252")


def test_an_organiser_runs_a_season(orm_server, new_page):
    page = new_page()

    def follow(*links):
        for link in links:
            page.locator("#content").get_by_role("link", name=link).first.click()

    def press(button, **fields):
        for name, value in fields.items():
            page.fill(f"#id_{name}", value)
        page.get_by_role("button", name=button, exact=True).click()

    def downloaded(link):
        with page.expect_download() as download:
            follow(link)
        return download.value.path().read_text("utf-8-sig")

    log_in(page, orm_server)
    page.goto(f"{orm_server.url}/admin/games/league/add/")
    page.check("#id_public")
    page.select_option("#id_time_zone", "Pacific/Auckland")
    login = {"organiser_login": "olive", "organiser_password": "three is nothing"}
    press("Save", name="Tuesday", **login)
    press("Log out")

    log_in(page, orm_server, *login.values())
    follow("Tuesday", "Add a season")
    press("Save", name="Spring", starts_on="2024-01-01", ends_on="2024-06-30", points="5, 2")
    follow("Dashboard", "Add a house variant", "Threes")
    press("Save", name="Sudden death", target="1")
    page.goto(f"{orm_server.url}/admin/")
    follow("Tuesday", "Import a roster")
    page.set_input_files("#id_file", {"name": "club.csv", "mimeType": "text/csv", "buffer": ROSTER})
    press("Preview")
    page.get_by_role("button", name="Western European: Zoë").click()
    expect(page.locator(".preview .added")).to_have_count(3)
    press("Import")
    codes = dict(row[::2] for row in csv.reader(downloaded("Download as CSV").splitlines()))

    follow("Record a result")
    page.fill("#id_day", "2024-03-05")
    page.select_option("#id_variant", label="Sudden death")
    for table in (["Zoë", "Ada", "=1+1"], ["Ada", "=1+1"], ["=1+1", "Zoë"]):
        for number, name in enumerate(table, 1):
            page.select_option(f"#id_member_{number}", label=name)
        press("Save and enter the next")
        expect(page.locator(".messagelist")).to_contain_text(f"Saved: 1. {table[0]}")
    follow("Void")
    press("Void this match", reason="Wrong sheet")

    ada = sign_up("Ada", orm_server)
    ok(ada.post("/leagues/tuesday/join", {"code": codes["Ada"]}))
    ids = {
        each["player"]["name"]: each["player"]["id"] for each in ada.all("/leagues/tuesday/members")
    }
    seats, night = [{"player": ids["Zoë"]}, {"player": ids["=1+1"]}], "2024-03-12T07:00:00Z"
    table = ada.create("sudden-death", seats, league="tuesday", real_dice=True, played_at=night)
    table.turn(3, 3, 3, 3, 1)
    table.turn(6, 6, 5, 5, 4)

    follow("Spring")
    standings = [
        ["1", "Zoë", "2", "2", "10"],
        ["2", "Ada", "2", "1", "7"],
        ["3", "=1+1", "3", "0", "4"],
    ]
    rows = [re.compile(r"^\s*" + r"\s+".join(map(re.escape, row)) + r"\s") for row in standings]
    expect(page.locator(".standings tbody tr")).to_have_text(rows)
    expect(page.locator(".ratings polyline")).to_have_count(3)
    sheet = list(csv.DictReader(downloaded("Standings (CSV)").splitlines()))
    assert [row["name"] for row in sheet] == ["Zoë", "Ada", "'=1+1"]
    matches = json.loads(downloaded("Everything (JSON)"))["matches"]
    assert [match["voided"] for match in matches] == [False, False, True, False]
    assert all(map(verify, matches))
    follow("Corrections")
    expect(page.locator("#result_list")).to_contain_text(re.compile(r"Wrong sheet\s*olive"))

    phone = new_page(viewport={"width": 320, "height": 640})
    phone.goto(f"{orm_server.url}/leagues/tuesday/?season=spring")
    expect(phone.locator(".standings tbody tr")).to_have_text(rows)
    assert phone.locator(".standings").bounding_box()["width"] <= 320 - 2 * 16
