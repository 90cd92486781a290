import pytest
from django.utils import timezone

from games.admin import threes_sheet
from games.matches.clocks import run_clocks
from games.matches.paper_results import SeatResult
from games.matches.snapshots import read_match
from games.models import Match, Pulse, Variant
from tests.games.admin.staff import MATCHES, downloaded, match_page, superuser, words
from tests.games.leagues.club import paper_result
from tests.support.factories import LeagueFactory, MembershipFactory

pytestmark = pytest.mark.django_db
THREE = [{"guest": name} for name in ("Bo", "Cy", "Di")]


def told(table, query=""):
    return words(match_page(superuser(), table, query))


def test_each_throw_is_drawn_with_its_kept_dice_marked(ada):
    table = ada.create(real_dice=True, rules={"target": 1})
    table.move("roll", faces=[3, 6, 1, 5, 3])
    table.move("keep", positions=[0, 2, 4])
    table.turn(2, 4)
    table.turn(6, 6, 6, 6, 5)
    page = told(table)
    assert "Ada [3, kept][6][1, kept][5][3, kept] [2, kept][4, kept] 7 Bo" in page
    assert "Ada earns a mark. Marks: Ada 1, Bo 0." in page
    assert "Luck and skill" in page


def test_roll_offs_and_leavers_are_told(ada):
    table = ada.create(seats=THREE, real_dice=True)
    for _ in range(4):
        table.turn(1, 1, 1, 1, 1)
    table.move("leave", seat=0)
    page = told(table)
    assert f"Roll-off 1 Bo {'[1, kept]' * 5} dropped 5 Bo leaves." in page
    assert "Waiting for Cy." in page


def test_a_time_out_is_told(ada):
    table = ada.create(rules={"move_seconds": 30})
    Match.objects.update(deadline=timezone.now())
    Pulse.objects.update(at=timezone.now())
    run_clocks()
    assert "Ada runs out of time, and a plain move is made for them." in told(table)


def test_a_move_that_was_taken_back_is_not_shown(ada):
    table = ada.create(real_dice=True)
    table.move("roll", faces=[6] * 5)
    table.move("undo")
    assert "[6]" not in told(table)


def test_a_reported_result_has_places_and_totals_and_no_dice():
    league = LeagueFactory()
    bo, cy = (MembershipFactory(league=league, player__name=name) for name in ("Bo", "Cy"))
    results = [SeatResult(bo, 2, 11), SeatResult(cy, 1, 0)]
    paper_result(league, Variant.objects.get(slug="threes"), results, timezone.now())
    page = told(Match.objects.get())
    assert "Place Player Total 1 Cy 0 2 Bo 11" in page
    assert "Score sheet" not in page


def test_a_long_match_is_paged_by_round(ada, monkeypatch):
    monkeypatch.setattr(threes_sheet, "ROUNDS_A_PAGE", 2)
    table = ada.create(rules={"scoring": "total", "target": 3}, seed=1).play_out()
    first, last = (told(table, f"?page={n}").partition("Luck and skill")[0] for n in (1, 2))
    assert [f"Round {n}" in first for n in (1, 2, 3)] == [True, True, False]
    assert [f"Round {n}" in last for n in (1, 2, 3)] == [False, False, True]


@pytest.mark.parametrize("variant", ["threes", "three-man"])
def test_the_secret_appears_only_once_the_match_is_over_and_the_code_never(ada, cy, variant):
    table, admin = ada.create(variant, seats=[ada.seat, {"open": True}]), superuser()
    secret = read_match(Match.objects.get().id).referee.secret.hex()

    def everything():
        export = downloaded(admin.get(f"{MATCHES}{table.id}/export/"))
        return f"{admin.get(MATCHES).text}{match_page(admin, table).text}{export}"

    assert table.join_code not in everything()
    table.join(cy, code=table.join_code)
    table.move("roll")
    assert secret not in everything()
    table.move("finish")
    assert secret in told(table)


def test_history_is_read_only(ada):
    table, admin = ada.create(), superuser()
    for path in (f"{table.id}/change/", f"{table.id}/delete/", "add/"):
        assert admin.post(MATCHES + path, {"post": "yes", "status": "finished"}).status_code == 403
