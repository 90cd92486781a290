import re
from pathlib import Path

import pytest
from msgspec.structs import fields

from games.rules.registry import GAMES
from games.rules.three_man.table import DEFAULT_TABLE

DOCS = Path(__file__).parents[3] / "docs"


def rows_of(*pages):
    text = "".join((DOCS / f"{page}.md").read_text(encoding="utf-8") for page in pages)
    return [line.split("|")[1:-1] for line in text.splitlines() if line.startswith("|")]


def words_in(*cells):
    return re.findall(r"`([^`]+)`", " ".join(cells))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_manual_has_a_row_for_every_option_variant_state_field_and_event(game):
    rows = rows_of(game.key.replace("_", "-"), "api")
    described = {name for first, *_ in rows for name in words_in(first)}
    names = [each.name for each in (*game.rules_type.options(), *fields(game.view_type))]
    assert {*names, *game.variants} <= described
    for event in game.events:
        row = [each.name for each in fields(event)]
        tag = event.__struct_config__.tag
        assert any(words_in(*cells[:2]) == [tag, *row] for cells in rows), tag


def test_the_manuals_grid_is_the_default_table():
    grid = [cells[1:] for cells in rows_of("three-man") if re.fullmatch(r" \*\*\d\*\* ", cells[0])]
    rows = {f"{a + 1}:{b + 1}": tuple(words_in(grid[a][b])) for a in range(6) for b in range(a, 6)}
    assert rows == DEFAULT_TABLE
