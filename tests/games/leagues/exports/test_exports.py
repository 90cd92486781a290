import csv
import io
import json

import pytest
from django.core.management import CommandError, call_command
from jsonschema import Draft202012Validator

from games.leagues.access import OPERATOR
from games.leagues.corrections import void
from games.leagues.members.memberships import rename_member
from games.rules.verify import verify
from tests.games.leagues.club import A_WEDNESDAY, Club, body_of
from tests.support.api import ok
from tests.support.factories import OLGA


def sheet(client, path):
    body = body_of(client.get(path))
    assert body.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"), newline="")))


def test_an_export_fits_the_published_schema_and_every_match_verifies(club):
    sam = club.account("Sam", role="scorekeeper")
    club.season()
    void(club.result("Ada", "Bo Cy", Ada=4), "A slip", OLGA)
    club.create(sam, "Ada", "Bo").play_out()
    club.create(sam, "Ada", "Bo", variant="three-man").play_out(most=20).move("finish")
    club.create(sam, "Ada", "Bo").move("finish")
    club.create(sam, "Ada", {"open": True}).move("finish")
    club.create(sam, "Ada", "Bo").move("roll")

    export = json.loads(body_of(sam.get(f"{club.path}/export")))
    statuses = [match["status"] for match in export["matches"]]
    assert statuses == ["finished"] * 3 + ["abandoned"] * 2
    for match in export["matches"]:
        assert verify(match).events == match["version"]
        assert match == ok(sam.get(f"/matches/{match['id']}/export"))
    assert export["standings"] == sam.all(f"{club.path}/standings")

    schema = ok(sam.get("/schemas/league-export"))
    Draft202012Validator.check_schema(schema)
    assert schema["required"] == list(export)
    validator = Draft202012Validator(schema)
    validator.validate(export)
    del export["matches"][1:], export["matches"][0]["events"][0]["number"]
    assert not validator.is_valid(export)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1+1", "@SUM(A1)", "＝1+1"])
def test_a_name_that_looks_like_a_formula_stays_text(open_club, anyone, name):
    open_club.result(name, "Bo")
    for part in ["standings.csv", "results.csv"]:
        assert sheet(anyone, f"{open_club.path}/{part}")[0]["name"] == f"'{name}"


def test_the_sheets_have_plain_numbers_and_the_leagues_own_time(anyone):
    club = Club(public=True, time_zone="Asia/Tokyo")
    season = club.season(points=[5, 2])
    club.result("Ada", "Bo", Ada=4)
    void(club.result("Bo", "Ada"), "A slip", OLGA)
    club.result("Cy", "Di", at=A_WEDNESDAY.replace(year=2020))
    rename_member(club["Bo"], 'Bø, "the Bold"', by=OPERATOR)
    results = sheet(anyone, f"{club.path}/results.csv?season={season.slug}")
    assert [list(row.values())[:9] for row in results[:3]] == [
        ["2024-03-07 05:00", "s1", "threes", "Ada", "1", "5.0", "4.0", "yes", "no"],
        ["2024-03-07 05:00", "s1", "threes", 'Bø, "the Bold"', "2", "2.0", "", "yes", "no"],
        ["2024-03-07 05:00", "s1", "threes", 'Bø, "the Bold"', "1", "", "", "yes", "yes"],
    ]
    assert len(results) == 4
    last = sheet(anyone, f"{club.path}/standings.csv?season={season.slug}")[-1]
    assert (last["rank"], float(last["rating"]) < 0) == ("2", True)


def test_the_command_writes_what_the_api_sends(club, tmp_path):
    ada, file = club.account("Ada"), tmp_path / "out"
    club.result("Ada", "Bo")
    for kind, part in [
        ("json", "export"),
        ("standings", "standings.csv"),
        ("results", "results.csv"),
    ]:
        call_command("export_league", club.slug, "--as", kind, "--output", str(file))
        assert file.read_bytes() == body_of(ada.get(f"{club.path}/{part}"))
    assert list(tmp_path.iterdir()) == [file]


def test_the_command_names_what_is_wrong(club, tmp_path):
    for arguments, fault in [
        (["nowhere"], f"Leagues: {club.slug}"),
        ([club.slug, "--season", "never"], "No such season"),
        ([club.slug, "--output", str(tmp_path / "no" / "folder")], "Cannot write"),
    ]:
        with pytest.raises(CommandError, match=fault):
            call_command("export_league", *arguments)
