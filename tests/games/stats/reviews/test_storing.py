from datetime import timedelta

import psycopg
from django.db import connection
from django.utils import timezone

from games.models import Match, MatchReview, SeatReview
from games.stats.reviews import storage
from games.stats.reviews.panel import review_panel
from games.stats.reviews.storage import store_due_reviews
from tests.support.api import ok, refusal, sign_up
from tests.support.factories import LeagueFactory, member_of
from tests.support.jobs import run_jobs, waiting_jobs
from tests.support.server import wait_until


def finished(player, **fields):
    return player.create(seed="review", rules={"target": 1}, **fields).play_out()


def catch_up():
    while store_due_reviews():
        pass


def test_finishing_only_notes_that_a_review_is_due(ada):
    finished(ada)
    assert list(MatchReview.objects.values_list("due", "document")) == [(True, None)]
    catch_up()
    assert not MatchReview.objects.get().due
    assert SeatReview.objects.count() == 2


def test_the_review_is_the_same_whether_or_not_the_loop_came_first(ada, anyone):
    asked_first, stored_first = finished(ada), finished(ada)
    review = ok(anyone.get(f"{asked_first.path}/review"))
    catch_up()
    assert stored_first.read("/review") == asked_first.read("/review") == review
    assert [seat["outcome"] for seat in review["seats"]] == asked_first.match["state"]["scores"]


def test_a_stored_review_is_not_worked_out_again(ada, monkeypatch):
    table = finished(ada)
    catch_up()
    monkeypatch.delattr(storage, "review")
    assert table.read("/review")["unit"] == "chance"


def test_a_long_log_is_read_in_parts(ada, monkeypatch):
    whole = finished(ada).read("/review")
    monkeypatch.setattr("games.matches.event_log.EVENTS_AT_A_TIME", 3)
    assert finished(ada).read("/review") == whole


def test_an_abandoned_match_has_a_review(ada):
    table = ada.create()
    table.move("roll")
    table.move("finish")
    steps = table.read("/review")["rounds"][0]["steps"]
    assert [step["type"] for step in steps] == ["throw", "interruption"]


def test_other_matches_have_none(ada):
    never_began, three_man = ada.create(seats=[ada.seat, {"open": True}]), ada.create("three-man")
    for table in (never_began, three_man):
        table.move("finish")
        assert refusal(ada.get(f"{table.path}/review")) == (409, "no_review")
    assert refusal(ada.get(f"{ada.create().path}/review")) == (409, "not_over")
    assert not MatchReview.objects.exists()


def test_a_damaged_match_does_not_hold_up_the_others(ada, caplog):
    damaged, sound = finished(ada), finished(ada)
    Match.objects.filter(id=damaged.id).update(secret=bytes(32))
    catch_up()
    assert {str(each.seat.match_id) for each in SeatReview.objects.all()} == {sound.id}
    assert f"Match {damaged.id} could not be reviewed." in caplog.text


def ranked_match(league):
    ada, bo = member_of(league), member_of(league)
    table = ada.create(seats=[ada.seat, bo.seat], league=league.slug)
    table.join(bo)
    table.move("roll")
    table.move("leave", bo)
    return table


def test_storing_a_review_brings_the_leagues_standings_up_to_date(anyone):
    league = LeagueFactory(public=True)
    ranked_match(league)

    def luck():
        rows = ok(anyone.get(f"/leagues/{league.slug}/standings"))["results"]
        return {type(row["luck"]) for row in rows}

    assert luck() == {type(None)}
    catch_up()
    assert luck() == {float}


def test_a_locked_league_holds_up_only_its_own_reviews_and_they_can_be_read(orm_database_url):
    ranked, casual = ranked_match(LeagueFactory()), finished(sign_up())
    due = MatchReview.objects.filter(due=True).values_list("match", flat=True)
    with psycopg.connect(orm_database_url) as holder:
        holder.execute("SELECT FROM games_league FOR NO KEY UPDATE")
        catch_up()
        assert ranked.read("/review")["unit"] == casual.read("/review")["unit"]
        assert [str(id) for id in due.all()] == [ranked.id]
    MatchReview.objects.update(claimed_at=timezone.now() - timedelta(minutes=1))
    catch_up()
    assert not due.all()


def test_a_long_match_is_left_to_a_job_of_its_own(ada, monkeypatch):
    expected, long, short = finished(ada).read("/review"), finished(ada), ada.create()
    short.move("finish")
    for limit in ("MOST_EVENTS_IN_A_SWEEP", "MOST_EVENTS_IN_A_REQUEST"):
        monkeypatch.setattr(storage, limit, short.match["version"])
    catch_up()
    assert str(MatchReview.objects.get(due=True).match_id) == long.id
    assert "still being reviewed" in review_panel(Match.objects.get(id=long.id))
    assert waiting_jobs() == ["store_long_review"]

    monkeypatch.setattr(storage.time, "sleep", lambda seconds: seconds > 0.1 and run_jobs())
    assert long.read("/review") == expected
    assert waiting_jobs() == []


def test_no_connection_is_held_while_a_review_is_worked_out(transactional_db, monkeypatch):
    held, review = [], storage.review
    monkeypatch.setattr(
        storage, "review", lambda *given: held.append(connection.connection) or review(*given)
    )
    finished(sign_up()).read("/review")
    assert held == [None]


def test_a_real_server_stores_reviews_by_itself(shared_server):
    ada = sign_up("Ada", shared_server)
    finished(ada)
    wait_until(lambda: ok(ada.get("/players/me/stats"))["threes"]["luck"] is not None)
