"""The manual's queries run as they are written, and their answers agree with the league's own."""

import json
import re
import shlex
from collections import Counter
from pathlib import Path

import duckdb
import pytest
from django.core.management import call_command

from tests.support.server import ROOT

PAGE = (ROOT / "docs" / "exports.md").read_text()


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_five_questions_are_answered_from_the_demos_files(db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in blocks("sh")[0].splitlines():
        call_command(*shlex.split(line)[1:])
    queries = blocks("sql")
    assert [len(query.splitlines()) <= 3 for query in queries] == [True] * 5
    with duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False}) as database:
        openers, luck, meetings, positions, records = (database.sql(q).fetchall() for q in queries)

    stats = json.loads(Path("stats.json").read_text())
    turns = [json.loads(line) for line in Path("turns.jsonl").read_text().splitlines()]
    names = {row["player"]: row["name"] for row in stats["players"]}
    by_position = Counter()
    for row in stats["by_position"]:
        by_position[row["position"]] += row["turns"]

    first = [row for row in stats["by_position"] if row["position"] == 0]
    assert sum(opened * won for _, opened, won, _ in openers) == pytest.approx(
        sum(row["won"] for row in first)
    )
    assert {name: so_far for name, _, _, so_far in luck} == pytest.approx(
        {name: sum(t["luck"] for t in turns if t["name"] == name) for name in names.values()}
    )
    assert sorted(meetings) == sorted(
        (names[row["player"]], names[row["opponent"]], row["wins"], row["losses"], row["ties"])
        for row in stats["head_to_head"]
    )
    assert {position: count for position, count, *_ in positions} == by_position
    assert len(records) >= 5
    assert {record: (name, value) for record, name, value, *_ in records} == {
        record: (held["name"], held["value"]) for record, held in stats["records"].items() if held
    }
