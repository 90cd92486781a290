import pytest

from games.models import Match
from games.stats.reviews import panel
from games.stats.reviews.panel import review_panel


def panel_of(table):
    return review_panel(Match.objects.get(id=table.id))


@pytest.mark.parametrize(("scoring", "cost"), [("tally", "58%"), ("total", "2.0 points")])
def test_each_seat_has_a_line_and_a_costly_keep_has_a_ring(ada, page, scoring, cost):
    seats = [ada.seat, {"guest": "<b>Bo</b>"}]
    table = ada.create(seats=seats, real_dice=True, rules={"target": 1, "scoring": scoring})
    table.turn(3, 3, 3, 3, 2)
    table.move("roll", faces=[3, 3, 1, 3, 3])
    table.move("keep", faces=[3, 3, 3, 3])
    table.turn(6)
    page.set_content(panel_of(table))

    assert page.locator("polyline title").all_text_contents() == ["Ada", "<b>Bo</b>"]
    assert page.locator("circle title").all_text_contents() == [
        f"<b>Bo</b> kept 3 3 3 3 of 3 3 1 3 3. Best was 1 3 3 3 3; it cost {cost}."
    ]
    ring, line = page.locator("circle"), page.locator("polyline").last
    centre = f"{ring.get_attribute('cx')},{ring.get_attribute('cy')}"
    assert line.get_attribute("points").split()[4] == centre


def test_a_long_match_draws_only_its_last_rounds(ada, monkeypatch):
    monkeypatch.setattr(panel, "MOST_CHARTS", 2)
    html = panel_of(ada.create(seed="long").play_out())
    assert html.count("review-chart") == 2
    assert "Only the last 2 rounds" in html


def test_a_match_called_off_before_any_throw_is_drawn_too(ada):
    for table in (ada.create(), ada.create(rules={"scoring": "total"})):
        table.move("finish")
        assert panel_of(table).count("<polyline") == 2


def test_a_match_with_no_review_has_no_panel(ada):
    assert panel_of(ada.create()) == ""
