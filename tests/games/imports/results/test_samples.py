"""Small sheets with traps in them. `expected.json` has what a person reads in each."""

import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
#: What the command says of each sheet that it does not import unasked.
STOPS = {
    "bye-as-member.csv": "Line 3: “BYE” does not look like a name",
    "column-per-player.csv": "--column B=player_score --column C=player_score --column D=player_",
    "list-in-a-cell.csv": "could be one person or several(?s:.*)--commas list",
    "not-totals-still-low.csv": "171 on line 2 cannot be a total(?s:.*)--wins high",
    "numbers-become-members.csv": "Line 2: “4” does not look like a name",
    "round-thousands.csv": "Line 2: the score “12,000” could be thousands",
    "score-in-brackets.csv": r"Line 2: the number in “Odalys \(4\)”",
    "second-header.csv": "Line 4: this is a second header",
    "tables-merged.csv": "Line 5 could start another match(?s:.*)--gaps split",
    "winner-column-ignored.csv": "--column E=won",
    "year-first.csv": "25 March 2018 or 18 March 2025(?s:.*)--dates ymd",
}
ANSWERS = {name: each.get("answers") for name, each in EXPECTED.items()}
ANSWERS["tables-merged.csv"] = ["--gaps", "split"]
ANSWERS["list-in-a-cell.csv"] = ["--commas", "list"]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sheet_gives_what_a_person_reads_or_stops_and_names_the_cause(club, name):
    command = ["results", club.slug, SAMPLES / name, *EXPECTED[name].get("flags", [])]
    if name in STOPS:
        with pytest.raises(CommandError, match=STOPS[name]):
            call_command(*command)
        assert not club.league.memberships.exists()
    if name not in STOPS or ANSWERS[name]:
        call_command(*command, *ANSWERS[name] or [])
        assert [
            {
                "date": str(match.played_at.date()),
                "places": {seat.player.name: seat.place for seat in match.seats.all()},
            }
            for match in club.league.matches.order_by("played_at")
        ] == EXPECTED[name]["matches"]


@pytest.mark.parametrize(
    "text", ["name,place\nAda,1\nBo,2", "date,first,second\n2024-03-06,JosÃ©,Bo"]
)
def test_no_flag_is_suggested_where_none_can_help(club, tmp_path, text):
    (file := tmp_path / "a.csv").write_text(text)
    with pytest.raises(CommandError, match=r"no dates|Type it again") as stopped:
        call_command("results", club.slug, file)
    assert "--" not in str(stopped.value)
