"""That the benchmarks still fit the code. `make bench ARGS=--short` runs them."""

from importlib import import_module
from pkgutil import walk_packages

import pytest
from django.db import connection

import benchmarks
from benchmarks import marathon
from benchmarks.figures import Figure
from benchmarks.load import choose
from benchmarks.pgbench import script_of_a_move
from benchmarks.recording import record
from games.rules.verify import verify

MODULES = [each.name for each in walk_packages(benchmarks.__path__, "benchmarks.")]


def test_every_benchmark_imports_and_every_part_has_a_measure():
    modules = {name.removeprefix("benchmarks."): import_module(name) for name in MODULES}
    named = {*modules["__main__"].USUAL, *modules["__main__"].ON_REQUEST}
    assert named == {name for name, module in modules.items() if hasattr(module, "measure")}


@pytest.mark.parametrize(("rolled", "kept"), [([3, 6, 1, 3], [0, 2, 3]), ([5, 2, 2], [1])])
def test_both_sides_keep_threes_and_ones_or_else_the_lowest_die(rolled, kept):
    assert choose(rolled) == kept


def test_the_long_match_is_one_that_could_have_been_played(ada):
    table = ada.create(**marathon.NEW_MATCH)
    marathon.play_to(table.id, 300)
    table.move("undo")
    table.move("finish")
    assert verify(table.read("/export")).events > 300


def test_pgbenchs_script_is_still_a_read_and_a_write_that_postgresql_takes(db):
    script = script_of_a_move(0, "AAAA", {}, "rolled")
    statements = script.partition("\n")[2].replace(":client_id", "0").replace(":v:", "1:")
    with connection.cursor() as cursor:
        cursor.execute(statements)
    assert "INSERT INTO games_event" in statements


def test_recording_replaces_a_figures_row_and_tells_a_miss(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("Words.\n| `peer` | Moves | | |\n| `peer` | Moves again | | |\n")
    record("peer", Figure("Moves", 1.99, "199 against 100", at_least=2), page)
    assert page.read_text().splitlines() == [
        "Words.",
        "| `peer` | Moves | 1.99 | ≥ 2 | **no** | 199 against 100 |",
        "| `peer` | Moves again | | |",
    ]
