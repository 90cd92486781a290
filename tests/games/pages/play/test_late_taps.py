"""The page's clock stands still here, so each delay is exact however busy the machine is."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from games.rules.three_man.table import DEFAULT_TABLE
from tests.support.api import sign_up

DELAYS_MS = [50, 100, 200, 300, 400]


class Finger:
    def __init__(self, phone):
        self.phone, self.page = phone, phone.page
        phone.stop_the_clock()
        self.page.add_init_script(
            """addEventListener("click", ({ target }) =>
                (window.hit = target.closest("button, a, summary")?.textContent))"""
        )

    def at(self, table):
        with self.page.expect_response("**/stream?*"):
            self.phone.open(f"match/{table.id}")
        return self

    def aim(self, name):
        self.page.clock.run_for(500)
        self.aimed = self.phone.button(name).bounding_box()
        self.point = middle_of_both(self.aimed, self.aimed)
        return self

    def tap(self):
        """The label of the control that got the tap, if any did."""
        self.page.evaluate("window.hit = null")
        self.page.touchscreen.tap(*self.point)
        return self.page.evaluate("window.hit")

    def comes_late_on(self, name):
        """Where the control that was aimed at was, and this one is."""
        self.point = middle_of_both(self.aimed, self.phone.button(name).bounding_box())
        for before, delay in pairwise([0, *DELAYS_MS]):
            self.page.clock.run_for(delay - before)
            assert self.tap() is None, f"after {delay} ms"
        self.page.clock.run_for(60)
        assert name in self.tap()

    def taps_twice(self, first, then):
        self.phone.moving(self.aim(first).tap)
        self.comes_late_on(then)


def middle_of_both(one, other):
    point = []
    for start, length in ("x", "width"), ("y", "height"):
        low = max(one[start], other[start])
        high = min(one[start] + one[length], other[start] + other[length])
        assert high - low > 4, "These two do not overlap."
        point.append((low + high) / 2)
    return point


@pytest.fixture
def ada(new_phone):
    return new_phone("Ada", has_touch=True, viewport={"width": 360, "height": 640})


@pytest.fixture
def finger(ada):
    return Finger(ada)


def test_a_second_tap_does_not_roll_for_the_next_player_or_skip_the_result(ada, finger):
    finger.at(ada.client.create("three-man", seed="s8206")).taps_twice("Roll 1 die", "Roll")

    table = ada.client.create(rules={"target": 1}, seed="demo")
    for kept in 5, 4, None:
        rolled = table.move("roll")["state"]["rolled"]
        if kept:
            table.move("keep", faces=rolled[:kept])
    finger.at(table).taps_twice("Keep the", "Rematch")


def test_a_second_tap_takes_back_no_second_move(ada, finger):
    table = ada.client.create("three-man", real_dice=True)
    for face in 1, 2, 4:
        table.move("roll", faces=[face])
    finger.at(table).taps_twice("Undo the last move", "Undo the last move")


def table_of(host, site, *more_seats, host_at=1):
    """With this seed, seat 0 gets the hat and seat 1 soon throws a 1 and a 4."""
    others = [sign_up(name, site) for name in ("Bo", "Cy")]
    seats = [other.seat for other in others]
    seats.insert(host_at, host.seat)
    table = host.create("three-man", [*seats, *more_seats], seed="s8206")
    for other in others:
        table.join(other)
    return table


def next_move(table):
    (awaited,) = table.match["awaiting"]
    gift = {"to": awaited["targets"][:1]} if awaited["actions"] == ["give"] else {}
    table.move(awaited["actions"][0], **gift)


def race_of(host, site, *more_seats):
    table = table_of(host, site, *more_seats)
    while not table.match["state"]["race"]:
        next_move(table)
    return table


def test_whoever_could_have_called_starts_the_race_level(ada, finger, site):
    table = table_of(ada.client, site, host_at=2)
    finger.at(table)
    while not table.match["state"]["race"]:
        ada.page.clock.run_for(500)
        ada.moving(lambda: next_move(table))
    race = ada.button("Thumb!").bounding_box()
    shields = [shield.bounding_box() for shield in ada.page.locator(".shield").all()]
    assert [box for box in shields if box["y"] < race["y"] + race["height"]] == []


def test_folding_a_section_away_slides_nothing_under_the_finger(ada, finger):
    finger.at(ada.client.create("three-man", late_arrivals=True))
    fold = ada.page.get_by_text("Add a player")
    fold.tap()
    ada.page.clock.run_for(500)
    fold.evaluate("(fold) => fold.scrollIntoView()")
    was = fold.bounding_box()
    finger.point = middle_of_both(was, was)
    assert "Add a player" in finger.tap()
    assert fold.bounding_box() != was
    under = "([x, y]) => document.elementFromPoint(x, y).className"
    assert ada.page.evaluate(under, finger.point) == "shield"


SCREENS = [(360, 640), (390, 844), (1280, 800)]


def apart(one, other):
    return one["y"] + one["height"] <= other["y"] or other["y"] + other["height"] <= one["y"]


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_a_race_keeps_clear_of_roll_before_and_after(ada, finger, site, width, height):
    """Ada throws the race and loses it, so Roll is hers on both sides."""
    ada.page.set_viewport_size({"width": width, "height": height})
    others = [sign_up(name, site) for name in ("Bo", "Cy")]
    races = {roll: ["left", "thumb"] for roll in DEFAULT_TABLE if roll != "6:6"}
    rules = {"opening": "chosen", "table": races | {"6:6": ["pass"]}}
    seats = [ada.client.seat, *(other.seat for other in others)]
    table = ada.client.create("three-man", seats, rules=rules, seed="race")
    for other in others:
        table.join(other)
    table.move("crown", to=2)
    finger.at(table)

    for delay in 300, 600:
        roll = finger.aim("Roll 2 dice").aimed
        ada.moving(finger.tap)
        race = ada.button("Thumb!").bounding_box()
        assert apart(race, roll)
        assert race["height"] > 150
        assert 0 <= race["y"] <= height - race["height"]
        ada.page.clock.run_for(delay)
        assert finger.tap() is None, "Nothing is where Roll was."

        ada.moving(lambda: table.move("react", seat=1))
        ada.moving(lambda: table.move("react", seat=2))
        assert apart(race, ada.button("Roll 2 dice").bounding_box())
        ada.page.clock.run_for(delay)
        for down in 0.1, 0.5, 0.98:
            finger.point = race["x"] + race["width"] / 2, race["y"] + race["height"] * down
            assert finger.tap() is None, f"{delay} ms late, {down} of the way down"

    ada.moving(finger.aim("Roll 2 dice").tap)
    race = ada.button("Thumb!").bounding_box()
    finger.point = race["x"] + race["width"] / 2, race["y"] + race["height"] * 0.9
    ada.page.clock.run_for(100)
    assert finger.tap() == "Thumb!"


def test_a_rivals_tap_neither_holds_ours_back_nor_changes_a_guests_button(ada, finger, site):
    table = race_of(ada.client, site, {"guest": "Di"})
    finger.at(table).aim("Di: ")
    ada.moving(lambda: table.move("react", seat=0))
    ada.moving(lambda: table.move("react", seat=2))
    assert ada.page.locator(".shield").count() == 0
    expect(ada.prompt).to_have_text("Thumb on the table!")
    ada.moving(finger.tap)
    expect(ada.log).to_contain_text("Ada takes one drink for losing the race.")


def test_a_finger_that_rests_while_the_button_changes_does_nothing(ada, finger):
    table = ada.client.create("three-man", seed="s8206")
    ada.page.mouse.move(*finger.at(table).aim("Roll 1 die").point)
    ada.page.mouse.down()
    ada.moving(lambda: table.move("roll"))
    ada.page.clock.run_for(1000)
    ada.page.mouse.up()
    assert ada.page.evaluate("window.hit") is None


def test_fast_play_is_not_held_back(ada, finger):
    """No time passes between a roll and its picks, nor between the faces of a real throw."""
    ada.moving(finger.at(ada.client.create(seed="demo")).aim("Roll 5 dice").tap)
    ada.button("Die 2 shows 3").tap()
    ada.button("Die 3 shows 1").tap()
    expect(ada.main).to_have_text("Keep the 3 and 1")

    finger.at(ada.client.create(real_dice=True)).aim("Face 3")
    for _ in range(5):
        finger.tap()
    ada.move("Enter throw")
