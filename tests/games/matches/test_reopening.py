from datetime import timedelta

import pytest
from django.utils import timezone

from games.leagues.corrections import void
from games.matches.problems import NotOver
from games.matches.snapshots import read_match
from games.models import Match, SeatReview
from games.rules.verify import verify
from games.stats.reviews.storage import compute_review, save_reviews, store_due_reviews
from tests.games.leagues.club import Club
from tests.support.api import Table, ok, refusal
from tests.support.factories import VariantFactory

LOW, HIGH = (3,) * 5, (6, 6, 6, 6, 5)
CANNOT = (409, "cannot_reopen")


@pytest.fixture
def club(db):
    return Club()


@pytest.fixture
def table(club):
    """Ranked, and won by Ada on Bo's last keep."""
    sam, short = club.account("Sam", role="scorekeeper"), VariantFactory(rules={"target": 1})
    table = club.create(sam, "Ada", "Bo", variant=short.slug, real_dice=True)
    table.turn(1, 1, 1, 1, 1)
    table.turn(*HIGH)
    return table


def refuse(match_id):
    raise NotOver("A later round depends on it.")


def test_standings_reviews_and_changes_follow_the_new_result(club, table):
    store_due_reviews()
    assert (club.column("wins"), table.read("/review")["seats"][1]["luck"] < 0) == (
        {"Ada": 1, "Bo": 0},
        True,
    )
    reopened = table.move("undo", reopen=True)
    assert (reopened["status"], reopened["finished_at"], reopened["ranked"]) == (
        "playing",
        None,
        True,
    )
    assert [seat["place"] for seat in table.read()["seats"]] == [None, None]
    assert not any(club.column("matches").values())
    assert not SeatReview.objects.exists()
    table.move("undo")
    table.turn(*LOW)
    store_due_reviews()
    assert club.column("wins") == {"Bo": 1, "Ada": 0}
    assert (
        SeatReview.objects.get(seat__number=1).luck == table.read("/review")["seats"][1]["luck"] > 0
    )
    changes = table.host.all(f"{club.path}/changes")
    assert [c["type"] for c in changes if c["match"]] == ["result", "reopened", "result"]
    verify(table.read("/export"))
    (sheet,) = table.host.all(f"{table.path}/rounds")
    assert sheet["outcome"]["winners"] == [1]


def test_a_review_that_was_begun_before_is_not_stored_after(club, table):
    late = compute_review(read_match(table.id))
    table.move("undo", reopen=True)
    assert not save_reviews(club.league.id, [late])
    table.move("keep", faces=HIGH)
    assert not save_reviews(club.league.id, [late])


def test_it_must_be_asked_for_and_a_second_tap_takes_back_no_more(table):
    assert refusal(table.send("undo")) == (409, "not_playing")
    table.move("undo", reopen=True)
    assert refusal(table.send("undo", reopen=True)) == (409, "not_over")


@pytest.mark.parametrize("since", ["ten minutes", "a void", "a rematch"])
def test_a_result_that_has_settled_stands(club, table, since):
    if since == "ten minutes":
        Match.objects.update(finished_at=timezone.now() - timedelta(seconds=601))
    elif since == "a void":
        void(Match.objects.get(), "A slip.", club.organiser())
    else:
        ok(table.send("rematch"), 201)
    assert refusal(table.send("undo", reopen=True)) == CANNOT


@pytest.mark.parametrize(("variant", "length"), [("threes", "target"), ("three-man", "laps")])
def test_a_rematch_that_was_called_off_is_no_longer_in_the_way(ada, variant, length):
    table = ada.create(variant, real_dice=True, rules={length: 1}).play_out(leaves=0)
    rematch = Table(ada, ok(table.send("rematch"), 201))
    assert refusal(table.send("undo", reopen=True)) == CANNOT
    rematch.move("finish")
    assert table.move("undo", reopen=True)["status"] == "playing"


def test_a_rematch_that_was_won_settles_the_result(ada):
    table = ada.create(real_dice=True, rules={"target": 1}).play_out(leaves=0)
    Table(ada, ok(table.send("rematch"), 201)).play_out(leaves=0)
    assert refusal(table.send("undo", reopen=True)) == CANNOT


def test_whatever_rests_on_the_result_may_refuse(table, monkeypatch):
    monkeypatch.setattr("games.followers.check_may_take_back", refuse)
    assert refusal(table.send("undo", reopen=True)) == (409, "not_over")
    assert table.read()["status"] == "finished"


@pytest.mark.parametrize("variant", ["threes", "three-man"])
@pytest.mark.parametrize(("name", "body"), [("finish", {}), ("remove", {"seat": 1})])
def test_only_a_move_is_taken_back(ada, variant, name, body):
    table = ada.create(variant, real_dice=True).play_out(most=3)
    table.move(name, **body)
    assert refusal(table.send("undo", reopen=True)) == CANNOT


def test_the_servers_dice_stand(ada):
    assert refusal(ada.create().play_out().send("undo", reopen=True)) == (409, "wrong_move")


def test_nobody_who_was_erased_is_waited_for(ada, cy):
    table = ada.create(seats=[ada.seat, cy.seat], real_dice=True)
    table.join(cy)
    table.move("leave", ada)
    cy.request("DELETE", "/players/me")
    assert refusal(table.send("undo", reopen=True)) == CANNOT


def test_a_reopened_three_man_takes_late_arrivals_again(ada, cy):
    table = ada.create("three-man", real_dice=True, late_arrivals=True, rules={"laps": 1})
    table.play_out().move("undo", reopen=True)
    assert ok(cy.post("/matches/join", {"code": table.join_code}))["events"][0]["seat"] == 2
