"""The page's clock stands still here, so each delay is exact however busy the machine is."""

import pytest
from playwright.sync_api import expect

from tests.support.api import sign_up

DELAYS_MS = [50, 100, 200, 300, 400]


class Finger:
    def __init__(self, phone, table):
        self.phone, self.page, self.clicks = phone, phone.page, []
        phone.stop_the_clock()
        with self.page.expect_response("**/stream?*"):
            phone.open(f"match/{table.id}")
        self.page.evaluate(
            """() => addEventListener("click", ({ target }) =>
                (window.hit = target.closest("button, a, summary")?.textContent))"""
        )

    def aim(self, name):
        self.page.clock.run_for(500)
        box = self.phone.button(name).bounding_box()
        # Away from the middle, where a gap between two new buttons may fall.
        self.point = box["x"] + box["width"] * 0.8, box["y"] + 20
        return self

    def tap(self):
        """The label of the control that got the tap, if any did."""
        self.page.evaluate("window.hit = null")
        self.page.touchscreen.tap(*self.point)
        return self.page.evaluate("window.hit")

    def comes_late(self):
        """No late tap lands. The answer is what one lands on afterwards, which it would have."""
        for before, delay in zip([0, *DELAYS_MS], DELAYS_MS, strict=False):
            self.page.clock.run_for(delay - before)
            assert self.tap() is None, f"after {delay} ms"
        self.page.clock.run_for(60)
        return self.page.evaluate(
            "([x, y]) => document.elementFromPoint(x, y).closest('button, a')?.textContent",
            self.point,
        )

    def taps_twice(self, name):
        self.phone.moving(self.aim(name).tap)
        return self.comes_late()


@pytest.fixture
def ada(new_phone):
    return new_phone("Ada", has_touch=True)


def test_a_second_tap_neither_rolls_for_the_next_player_nor_skips_the_result(ada):
    opening = ada.client.create("three-man", seed="s8206")
    assert Finger(ada, opening).taps_twice("Roll 1 die").startswith("Roll")

    ada.page.goto("about:blank")
    table = ada.client.create(rules={"target": 1}, real_dice=True)
    table.turn(1, 1, 1, 1, 1)
    table.move("roll", faces=[2, 2, 2, 2, 2])
    table.move("keep", faces=[2, 2, 2, 2])
    table.move("roll", faces=[2])
    finger = Finger(ada, table)
    assert finger.taps_twice("Keep the 2") == "Rematch"


def test_a_second_tap_takes_back_no_second_move(ada):
    table = ada.client.create(real_dice=True)
    table.turn(1, 1, 1, 1, 1)
    table.turn(2, 2, 2, 2, 2)
    table.move("roll", faces=[4, 4, 4, 4, 4])
    Finger(ada, table).taps_twice("Undo the last move")
    assert [event["type"] for event in table.events()].count("undone") == 1


def race_of(host, site, *more_seats):
    others = [sign_up(name, site) for name in ("Bo", "Cy")]
    seats = [host.seat, *(other.seat for other in others), *more_seats]
    table = host.create("three-man", seats, real_dice=True)
    for other in others:
        table.join(other)
    table.move("roll", faces=[1])
    table.move("roll", faces=[3])
    table.move("roll", faces=[1, 4])
    return table


def test_the_loser_of_a_race_makes_no_call(ada, site):
    table = race_of(ada.client, site)
    finger = Finger(ada, table).aim("Thumb!")
    ada.moving(lambda: table.move("react", seat=1))
    assert ada.page.locator(".shield").count() == 0, "A rival's tap must not hold ours back."
    ada.moving(lambda: table.move("react", seat=2))
    finger.comes_late()
    ada.button("Call on the Three Man").wait_for()
    call = ada.button("Call on the Three Man").bounding_box()
    assert "called" not in [event["type"] for event in table.events()], call


def test_a_thumb_does_not_turn_into_owning_up(ada, site):
    table = race_of(ada.client, site, {"guest": "Di"})
    table.move("react", seat=1)
    finger = Finger(ada, table).aim("Di: Thumb!")
    ada.moving(lambda: table.move("react", seat=2))
    assert finger.comes_late() == "Di was last"


def test_a_finger_that_rests_while_the_button_changes_does_nothing(ada):
    table = ada.client.create("three-man", seed="s8206")
    finger = Finger(ada, table).aim("Roll 1 die")
    ada.page.mouse.move(*finger.point)
    ada.page.mouse.down()
    ada.moving(lambda: table.move("roll"))
    ada.page.clock.run_for(1000)
    ada.page.mouse.up()
    assert ada.page.evaluate("window.hit") is None


def test_fast_play_is_not_held_back(ada):
    """No time passes between the roll and the keep, nor between the faces of a real throw."""
    finger = Finger(ada, ada.client.create(seed="demo"))
    ada.moving(finger.aim("Roll 5 dice").tap)
    ada.button("Die 2 shows 3").tap()
    ada.button("Die 3 shows 1").tap()
    expect(ada.main).to_have_text("Keep the 3 and 1")

    ada.open(f"match/{ada.client.create(real_dice=True).id}").button("Face 3").wait_for()
    finger.aim("Face 3")
    for _ in range(5):
        finger.tap()
    ada.move("Enter throw")
