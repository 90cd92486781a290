import json

from playwright.sync_api import expect

from games.models import Variant
from games.rules.verify import verify
from tests.support.api import sign_up
from tests.support.browser import log_in


def test_a_house_variant_is_made_played_found_and_exported(orm_server, page):
    log_in(page, orm_server)
    page.get_by_label("Add to Variants").click()
    page.get_by_role("link", name="The usual Three Man").click()
    page.wait_for_load_state()
    page.get_by_label("Name:", exact=True).press_sequentially("Pub night")
    page.get_by_label("Name of a forfeit").fill("point")

    row, sheet = page.locator("#id_table_3_3"), page.locator("#preview")
    row.locator("summary").click()
    expect(row.get_by_role("button", name="Put back")).to_be_hidden()
    row.get_by_label("Thumb race").check()
    row.get_by_label("Nose race").check()
    expect(row.get_by_label("Thumb race")).not_to_be_checked()
    row.get_by_role("spinbutton", name="Left").fill("13")
    expect(sheet).to_contain_text("Roll 3:3: A row has “Left” at most 12 times.")
    page.get_by_role("button", name="Save", exact=True).click()
    page.locator(".errornote").wait_for()
    page.wait_for_load_state()
    expect(row.get_by_text("at most 12 times")).to_be_visible()
    row.get_by_role("button", name="Put back").click()
    row.get_by_role("button", name="Three Man: one more").click()
    expect(row.locator("summary")).to_contain_text("Three Man ×2, Give the dice, Sheds the hat")
    expect(sheet).to_contain_text("Three Man twice")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("row", name="Pub night").get_by_role("link", name="Rule sheet").click()
    expect(page.get_by_role("row", name="house rule")).to_contain_text("Three Man twice")
    assert Variant.objects.get(slug="pub-night").rules["forfeit_name"] == "point"

    sign_up("Ada", orm_server).create("pub-night", seed=1).play_out(most=10).move("finish")
    sign_up("Cy", orm_server).create("pub-night")
    page.goto(f"{orm_server.url}/admin/games/match/")
    page.fill("#searchbar", "ada")
    page.get_by_role("button", name="Search").click()
    page.wait_for_url("**q=ada*")
    expect(page.locator("#result_list tbody tr")).to_have_count(1)
    page.locator("#result_list tbody a").click()
    expect(page.get_by_text("is the Three Man.")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as JSON").click()
    (match,) = json.loads(download.value.path().read_text())["matches"]
    assert verify(match).events == match["version"]
