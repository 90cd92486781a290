import re
import subprocess

import pytest

from games.rules.three_man.presets import PRESETS
from games.rules.three_man.table import DEFAULT_TABLE, DRINKS
from tests.support.factories import LeagueFactory, VariantFactory

WORDIEST_THREES = {
    "scoring": "lives",
    "target": 12,
    "ties": "share",
    "five_sixes": "first_roll",
    "first_opener": "high_die",
    "must_keep_zeros": True,
    "move_seconds": 86_400,
}
WORDIEST_OPTIONS = {
    "shed_drink": "old",
    "call_limit": 99,
    "drink_cap": 999,
    "forfeit_name": "W" * 20,
    "move_seconds": 86_400,
}
WORDIEST_HOUSE_RULES = WORDIEST_OPTIONS | {
    "opening": "chosen",
    "after_shed": "table",
    "shed_on": list(DEFAULT_TABLE)[1:],
    "backfire": "throw_doubled",
    "fouls": "hat",
    "newcomer_hat": True,
}
EVERYTHING = ["take_hat", "hand_out", "thumb", "give", "reverse", "pass"]


def three_man(options, row, note=""):
    """Every row but one is this one."""
    table = dict.fromkeys(DEFAULT_TABLE, row) | {"1:1": ["three_man", "nose", "give", "pass"]}
    return options | {"table": table, "notes": dict.fromkeys(list(DEFAULT_TABLE)[1:], note)}


SHEETS = [
    ("threes", WORDIEST_THREES, "rules"),
    ("threes", WORDIEST_THREES, "score-sheet"),
    ("threes", {"scoring": "total", "target": 99}, "score-sheet"),
    *(("three_man", preset.options, "rules") for preset in PRESETS[2:4]),
    ("three_man", three_man(WORDIEST_OPTIONS, [*DRINKS, "give", "reverse"]), "rules"),
    ("three_man", three_man(WORDIEST_HOUSE_RULES, ["across", *EVERYTHING], "W" * 25), "rules"),
    (
        "three_man",
        three_man(WORDIEST_HOUSE_RULES, [*(DRINKS * 3)[:18], *EVERYTHING], "W" * 60),
        "rules",
    ),
]


@pytest.mark.parametrize(("game", "rules", "sheet"), SHEETS)
def test_the_longest_sheets_print_on_one_page(client, page, db, game, rules, sheet):
    league = LeagueFactory(name="W" * 80, public=True)
    variant = VariantFactory(name="W" * 60, league=league, game=game, rules=rules, retired=True)

    def answer(route):
        response = client.get(route.request.url)
        route.fulfill(body=response.getvalue(), content_type=response["Content-Type"])

    page.route("**/*", answer)
    page.goto(f"http://localhost/variants/{variant.slug}/{sheet}/")
    assert page.inner_text("h1") == variant.name
    for paper in ("A4", "Letter"):
        pdf = page.pdf(format=paper)
        facts = subprocess.run(["pdfinfo", "-"], input=pdf, capture_output=True, check=True)
        assert re.search(rb"Pages:\s+(\d+)", facts.stdout)[1] == b"1", paper
