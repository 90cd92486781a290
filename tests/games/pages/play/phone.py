"""A browser at /play/, worked by the names that a player sees or hears."""

import json
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


class Phone:
    def __init__(self, page, server):
        self.page, self.server = page, server
        #: Every alert() and confirm(). They are all accepted.
        self.dialogs, self.questions = [], []
        page.on("dialog", self._accept)
        self.main = page.locator(".controls .main")
        self.prompt = page.locator(".prompt")
        self.felt = page.locator(".felt")
        self.result = page.locator(".result")
        self.log = page.get_by_role("list", name="Latest first")
        self.narrator = page.get_by_role("log")
        self.notice = page.get_by_role("alert")
        self.dice = page.get_by_role("group", name="Dice to keep").get_by_role("button")

    def _accept(self, dialog):
        self.dialogs.append(dialog.type)
        self.questions.append(dialog.message)
        dialog.accept()

    def remember(self, client, name):
        """As if this account had signed up here."""
        player = json.dumps({"id": client.id, "name": name, "token": client.token})
        self.page.add_init_script(f"localStorage.setItem('trey.player', {json.dumps(player)})")

    def open(self, path=""):
        self.page.goto(f"{self.server.url}/play/#/{path}")
        return self

    def stop_the_clock(self):
        """The page's timers then run only by `page.clock.run_for`."""
        self.page.clock.install()
        self.page.clock.pause_at(datetime.now(UTC) + timedelta(minutes=1))

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def follow(self, name):
        self.page.get_by_role("link", name=name).click()

    def answer(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")

    def seat(self, number):
        return self.page.get_by_role("region", name="Scores").get_by_role("listitem").nth(number)

    def move(self, name):
        """Tap a button, and wait for the match to move on."""
        self.button(name).wait_for()
        self.moving(self.button(name).click)

    def moving(self, action):
        table = self.page.locator(".table")
        version = table.get_attribute("data-version")
        action()
        expect(table).not_to_have_attribute("data-version", version)

    def keep_all(self):
        self.dice.first.wait_for()
        for die in self.dice.all():
            if die.get_attribute("aria-pressed") == "false":
                die.click()
        self.move("Keep the")

    def quick_turn(self):
        self.move("Roll 5 dice")
        self.keep_all()

    def tap_in(self, *faces):
        for face in faces:
            self.button(f"Face {face}").click()
        self.move("Enter throw")

    def read(self, part=""):
        """The match on this screen, from the API."""
        match_id = self.page.url.rpartition("/")[2].partition("?")[0]
        return self.server.get(f"/api/v1/matches/{match_id}{part}").json()
