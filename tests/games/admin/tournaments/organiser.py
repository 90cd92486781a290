"""An organiser's phone, worked by the words on it."""

from django.contrib.auth.models import User
from playwright.sync_api import expect

from tests.support.browser import log_in

PHONE = {"viewport": {"width": 390, "height": 780}}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


class Organiser:
    def __init__(self, page, server, league):
        league.organisers.add(User.objects.create_user("olga", password="birdsong", is_staff=True))
        self.page, self.home = page, f"{server.url}/admin/games/league/{league.id}"
        log_in(page, server, "olga", "birdsong")

    def open(self, name):
        self.page.goto(f"{self.home}/{name}/")

    def follow(self, name):
        with self.page.expect_navigation():
            self.page.locator("#content").get_by_role("link", name=name).first.click()

    def press(self, name):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=name).click()

    def tick(self, *names):
        for name in names:
            self.page.get_by_role("checkbox", name=name, exact=True).click()

    def tap_in_order(self, *names):
        for name in names:
            self.page.get_by_role("group", name="Finishing order").get_by_text(
                name, exact=True
            ).dblclick()

    def enter_result(self, number, *names):
        self.follow(f"Table {number}")
        self.tap_in_order(*names)
        self.press("Save result")
        self.sees(f"Table {number}: 1. {names[0]}")

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text)

    def too_small_or_wide(self):
        """The things to tap that a thumb would miss, and the page itself if it scrolls sideways."""
        return self.page.evaluate("""() => [
            ...document.querySelectorAll("#content :is(a, button, summary, label.choice)"),
        ].filter((each) => each.checkVisibility() && each.offsetHeight < 44)
            .map((each) => each.textContent)
            .concat(document.documentElement.scrollWidth > innerWidth ? "the page" : [])""")
