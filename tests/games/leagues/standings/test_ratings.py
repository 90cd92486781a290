from datetime import timedelta

from openskill.models import PlackettLuce

from games.leagues.standings import results
from games.leagues.standings.ratings import ratings_of
from games.leagues.standings.skills import Skill, skills_after
from tests.games.leagues.club import A_WEDNESDAY

A_DAY = timedelta(days=1)


def test_ratings_are_openskills_with_shared_places_as_ties(club):
    club.result("Ada", "Bo Cy")
    model = PlackettLuce()
    rated = model.rate([[model.rating()] for _ in range(3)], ranks=[1, 2, 2])
    ratings = club.column("rating")
    assert list(ratings.values()) == [round(team[0].ordinal(), 2) for team in rated]
    assert ratings["Bo"] == ratings["Cy"] < ratings["Ada"]


def test_tables_of_one_size_do_not_disturb_each_other():
    model, before = PlackettLuce(), [Skill(30, 2), Skill(), Skill(11, 7)]
    for places in ([1, 2, 3], [3, 1, 1], [2, 3, 1]):
        teams = [[model.rating(each.mu, each.sigma)] for each in before]
        expected = [Skill(each.mu, each.sigma) for [each] in model.rate(teams, ranks=places)]
        assert skills_after(before, places) == expected


def test_ratings_go_by_when_a_match_was_played_and_not_when_it_was_entered(club, open_club):
    club.result("Ada", "Bo")
    club.result("Bo", "Ada", at=A_WEDNESDAY + A_DAY)
    open_club.result("Bo", "Ada", at=A_WEDNESDAY + A_DAY)
    open_club.result("Ada", "Bo")
    ratings = club.column("rating")
    assert ratings == open_club.column("rating")
    assert ratings["Bo"] > ratings["Ada"]


def test_the_history_ends_at_the_rating_in_the_table(club):
    club.result("Ada", "Bo")
    club.result("Bo", "Ada", at=A_WEDNESDAY + A_DAY)
    rated = ratings_of(club.league)
    first, last = rated.players[club["Ada"].player_id].ratings
    assert rated.times == [A_WEDNESDAY, A_WEDNESDAY + A_DAY]
    assert first > last == club.column("rating")["Ada"]


def test_results_dated_alike_come_as_entered_across_batches(club, monkeypatch):
    monkeypatch.setattr("games.stats.batches.AT_A_TIME", 2)
    entered = [club.result("Ada", "Bo").id for _ in range(5)]
    batches = results.results_of(club.league.matches.all())
    assert [result.id for batch in batches for result in batch] == entered
