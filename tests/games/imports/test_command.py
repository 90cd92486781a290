import re

import pytest
from django.core.management import CommandError, call_command

from tests.support.server import trey


@pytest.fixture
def file(tmp_path):
    (tmp_path / "club.csv").write_text("Name;Reference\nAda;007\nBo;\n")
    return tmp_path / "club.csv"


def test_it_says_what_it_did_with_each_row(club, file, capsys):
    club["Bo"]
    call_command("roster", club.slug, file)
    assert re.sub(r"\w{4}-\w{4}-\w{4}", "CODE", capsys.readouterr().out).splitlines() == [
        "Line 2: added Ada (007): new player, claim code CODE",
        "Line 3: unchanged Bo: already a member",
        "Saved: 1 added, 0 updated, 1 unchanged.",
    ]
    assert club.league.memberships.count() == 2


def test_a_dry_run_saves_nothing(club, file, capsys):
    call_command("roster", club.slug, file, "--dry-run")
    assert "nothing saved: 2 added" in capsys.readouterr().out
    assert not club.league.memberships.exists()


def test_one_bad_row_keeps_every_row_out(club, file):
    file.write_text("name,role\nAda,player\n,player")
    with pytest.raises(CommandError, match=r"Nothing was imported\.\nLine 3"):
        call_command("roster", club.slug, file)
    assert not club.league.memberships.exists()


def test_a_wrong_league_or_file_is_named(club, file):
    with pytest.raises(CommandError, match=f"nope. Leagues: {club.slug}"):
        call_command("roster", "nope", file)
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("roster", club.slug, file.parent)


def test_a_terminal_that_cannot_show_a_name_still_gets_the_claim_code(
    orm_database_url, club, tmp_path
):
    file = tmp_path / "roster.csv"
    file.write_bytes("name\nZoë\n".encode())

    result = trey(
        "roster", club.slug, file, DATABASE_URL=orm_database_url, PYTHONIOENCODING="ascii"
    )

    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith("Line 2: added Zo\\xeb: new player")
    assert "claim code" in result.stdout
