"""`trey verify` checks a league's standings from the file alone."""

import json
from copy import deepcopy
from datetime import date
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.leagues.adjustments import add_adjustment
from games.leagues.corrections import void
from tests.games.leagues.club import A_WEDNESDAY, body_of
from tests.support.factories import OLGA

#: Written by release 1.0, of a season with a tie-break, a void and a match played roll by roll.
RELEASED = Path(__file__).with_name("league-1.0.0.json")


def swap_the_leaders(export):
    first, second = export["standings"][:2]
    first["rank"], second["rank"] = second["rank"], first["rank"]
    export["standings"][:2] = second, first


def swap_names(export):
    first, second = (row["player"] for row in export["standings"][:2])
    first["name"], second["name"] = second["name"], first["name"]


def first_row(**fields):
    return lambda export: export["standings"][0].update(fields)


FORGERIES = [
    (first_row(matches=9), "`matches` is 9"),
    (first_row(wins=9), "`wins` is 9"),
    (first_row(points=99), "`points` is 99"),
    (first_row(mean_total=0.5), "`mean_total` is 0.5"),
    (swap_the_leaders, "`rank` is 1"),
    (swap_names, "Row 1 of the standings says"),
    (first_row(name="Zed"), "Row 1 of the standings says Zed"),
    (first_row(label="Zed"), "labelled as another"),
    (lambda e: e.update(members=[]), "not a member"),
    (lambda e: e.pop("standings"), "not the export of a league"),
    (lambda e: e["standings"].reverse(), "not in the order"),
    (lambda e: e["standings"].pop(), "lack player"),
    (lambda e: e["standings"].append(e["standings"][0]), "a player twice"),
    (lambda e: e["matches"].append(e["matches"][0]), "in the file twice"),
    (lambda e: e["matches"].pop(0), "`matches` is"),
    (lambda e: e["matches"][0].update(status="playing", points=None), "`matches` is"),
    (lambda e: e.update(standings=7), "not the export of a league"),
    (lambda e: e.update(season="never"), "does not list"),
    (lambda e: e["league"].update(time_zone="../etc"), "no day"),
]


@pytest.fixture
def verified(tmp_path, capsys):
    def run(export):
        (tmp_path / "league.json").write_text(json.dumps(export))
        call_command("verify", tmp_path / "league.json")
        return capsys.readouterr().out

    return run


def check_forgeries(verified, export, forgeries):
    for forge, fault in forgeries:
        forged = deepcopy(export)
        forge(forged)
        with pytest.raises(CommandError, match=fault):
            verified(forged)


def test_an_altered_table_fails(open_club, anyone, verified):
    club, season = open_club, open_club.season(points=[5, 2], minimum_matches=2)
    club.result("Ada", "Bo Cy", Ada=4)
    club.result("Bo", "Ada", "Di", "Cy")
    club.result("Di", "Ada", at=A_WEDNESDAY.replace(year=2020))
    void(club.result("Cy", "Ada"), "A slip", OLGA)
    add_adjustment(club["Ed"], "0.29", date(2024, 3, 6), "Cake", OLGA)

    def exported(query):
        return json.loads(body_of(anyone.get(f"{club.path}/export?{query}")))

    for query in ("", "since=2024-01-01", "until=2024-01-01"):
        assert "ratings and order of all" in verified(exported(query))
    assert "Not checked: the standings" in verified(exported("after=1"))
    export = exported(f"season={season.slug}")
    assert "all 5 rows of the standings.\nNot checked: accuracy and luck." in verified(export)
    newer = [
        (first_row(rating=50), "`rating` is 50"),
        (lambda e: e["adjustments"][0].update(points=9), "`adjustment` is 0.29"),
        (lambda e: e["matches"][0].update(points=[9, 0, 0]), "Match 1: its `points`"),
        (lambda e: e["matches"][0].update(season=None), "Match 1: its `season`"),
        (lambda e: e.update(changed_meanwhile=True, adjustments=[]), "export it again"),
    ]
    check_forgeries(verified, export, FORGERIES + newer)
    assert "renamed" not in verified(export)
    export["matches"][0]["seats"][0]["player"]["name"] = "Zed\n"
    assert "Ada in the standings is Zed\\n in the matches, renamed." in verified(export)
    with pytest.raises(CommandError, match="Give the league's export"):
        verified(anyone.get(f"{club.path}/stats").json())


def test_an_export_of_release_1_0_verifies_and_is_checked_too(verified):
    export = json.loads(RELEASED.read_text())
    said = verified(export)
    assert "mean totals and order of all 4 rows" in said
    assert "ratings, which another release worked out" in said
    check_forgeries(verified, export, FORGERIES)


@pytest.mark.parametrize("name", ["league-1.1.0.json", "window-1.1.0.json"])
def test_an_export_of_release_1_1_verifies(verified, name):
    """A league with tournaments and an adjustment, and part of a season."""
    export = json.loads(RELEASED.with_name(name).read_text())
    assert f"and order of all {len(export['standings'])} rows" in verified(export)
    check_forgeries(verified, export, FORGERIES[:3])
