"""The cache is extended where it can be, and always comes to what a replay would."""

import random
from contextlib import suppress
from datetime import timedelta

import pytest

from games.leagues.filters import Filter
from games.leagues.members.merges import merge, unmerge
from games.leagues.results import amend, restore, void
from games.leagues.standings import cache
from games.leagues.standings.records import Totals
from games.leagues.standings.revisions import noted_afterwards, version_of
from games.leagues.standings.table import TotalsAccumulator, standings_of
from games.matches.paper_results import SeatResult
from games.models import Match, Seat, SeatReview
from games.models.standings_cache import StandingsCache
from games.stats.reviews.accuracy import NO_FORM, form_by
from players.core.problems import Conflict
from tests.games.leagues.club import A_WEDNESDAY
from tests.support.factories import OLGA

A_DAY = timedelta(days=1)
NAMES = [f"P{n}" for n in range(12)]


def review(match, luck=0.125, in_points=False):
    figures = {"in_points": in_points, "luck": luck, "rounds": 3, "choices": 7, "mistakes": 2}
    seats = match.seats.filter(review=None)
    SeatReview.objects.bulk_create(SeatReview(seat=seat, **figures) for seat in seats)


class Goings:
    """What may happen in a league, by its services and behind their backs."""

    def __init__(self, club, seed):
        self.club, self.random, self.day, self.matches = club, random.Random(seed), 0, []
        self.season = club.season("2024-03-08", "2024-03-14", points=[5, 2, 1])

    def members(self, count):
        members = [self.club[name] for name in self.random.sample(NAMES, 6)]
        return [member for member in members if not member.merged_into_id][:count]

    def match(self):
        return Match.objects.get(id=self.random.choice(self.matches).id)

    def earlier(self):
        return A_WEDNESDAY + self.random.randint(0, self.day) * A_DAY

    def result(self, at=None):
        self.day += self.random.random() < 0.6
        names = [member.player.name for member in self.members(self.random.randint(2, 3))]
        places = names if self.random.random() < 0.7 else [names[0], " ".join(names[1:])]
        totals = {names[0]: self.random.randint(0, 30)}
        at = at or A_WEDNESDAY + self.day * A_DAY
        self.matches.append(self.club.result(*places, at=at, **totals))

    def backdated_result(self):
        self.result(self.earlier())

    def review(self):
        review(self.match(), round(self.random.uniform(-1, 1), 3), self.random.random() < 0.3)

    def void_or_restore(self):
        match = self.match()
        (restore if match.voided else void)(match, "A slip", OLGA)

    def amendment(self):
        results = [SeatResult(member, n + 1) for n, member in enumerate(self.members(2))]
        self.matches.append(amend(self.match(), results, "A typo", OLGA))

    def merge_or_unmerge(self):
        if merged := self.club.league.memberships.exclude(merged_into=None).first():
            unmerge(merged, OLGA)
        else:
            merge(*self.members(2), OLGA)

    def season_edit(self):
        self.season.points = sorted(self.random.sample(range(9), 3), reverse=True)
        self.season.ends_on = (A_WEDNESDAY + self.random.randint(4, 14) * A_DAY).date()
        self.season.save()

    def orm_write(self):
        match = self.match()
        self.random.choice(
            [
                lambda: Match.objects.filter(id=match.id).update(played_at=self.earlier()),
                lambda: Match.objects.filter(id=match.id).update(ranked=not match.ranked),
                lambda: match.seats.update(place=1),
                lambda: SeatReview.objects.filter(seat__match=match).update(luck=0.5),
                lambda: SeatReview.objects.filter(seat__match=match).delete(),
            ]
        )()

    def step(self):
        rare = [self.backdated_result, self.void_or_restore, self.amendment, self.season_edit]
        rare += [self.merge_or_unmerge, self.orm_write]
        with suppress(Conflict):
            self.random.choice([*[self.result] * 5, *[self.review] * 3, *rare])()


@pytest.mark.parametrize("seed", range(3))
def test_extending_comes_to_the_same_as_replaying(club, added, seed):
    goings, extended = Goings(club, seed), 0
    for _ in range(5):
        goings.result()
    views = [Filter(), Filter(goings.season), Filter(since=A_WEDNESDAY + 2 * A_DAY)]
    for _ in range(45):
        for _ in range(goings.random.randint(1, 2)):
            goings.step()
        filter = goings.random.choice(views)
        accumulator = TotalsAccumulator.of(club.league, filter, with_history=True)
        added.clear()
        totals, worked = cache.cached(accumulator), len(added)

        replayed = Totals(with_history=True)
        results = list(
            accumulator.results_missing_from(replayed, version_of(club.league.id).revision)
        )
        for result in results:
            replayed.add(result, accumulator.calendar)
        assert totals == replayed == cache.cached(accumulator)
        forms = form_by("player", Seat.objects.filter(match__in=[each.id for each in results]))
        assert {id: record.form for id, record in totals.records.items()} == forms
        extended += worked < len(results)
    assert extended >= 8


@pytest.fixture
def history(club, added):
    """Six results a day apart, whose standings have been read."""
    matches = [club.result("Ada", "Bo", at=A_WEDNESDAY + n * A_DAY) for n in range(6)]
    assert club.column("wins") == {"Ada": 6, "Bo": 0}
    added.clear()
    return matches


@pytest.mark.parametrize("day", [6, 5, 4.5, 3])
def test_a_result_after_the_settled_ones_replays_none_of_them(club, added, history, day):
    club.result("Bo", "Ada", at=A_WEDNESDAY + day * A_DAY)
    assert (club.column("wins"), len(added)) == ({"Ada": 6, "Bo": 1}, 3)


def test_a_backdated_result_replays_them_all(club, added, history):
    club.result("Bo", "Ada", at=A_WEDNESDAY + A_DAY)
    assert (club.column("wins"), len(added)) == ({"Ada": 6, "Bo": 1}, 7)


def test_a_late_review_shows_with_no_replay(club, added, history):
    assert standings_of(club.league)[0].accuracy == NO_FORM.accuracy
    review(history[0])
    assert club.column("accuracy")["Ada"] == pytest.approx(5 / 7, abs=0.001)
    assert added == [match.id for match in history[-2:]]


def test_a_review_stored_in_the_middle_of_the_work_counts_once(club, added, history):
    accumulator, before = (
        TotalsAccumulator.of(club.league, Filter()),
        version_of(club.league.id).revision,
    )
    StandingsCache.objects.all().delete()
    review(history[0])
    cache.cached(accumulator, before)
    assert [each.reviews.choices for each in cache.cached(accumulator).records.values()] == [7, 7]


def test_a_correction_in_one_season_does_not_replay_another(club, added, history):
    later = club.season("2024-03-07", "2024-03-31")
    club.column("wins", later)
    added.clear()
    void(history[0], "A slip", OLGA)
    assert (club.column("wins", later), len(added)) == ({"Ada": 5, "Bo": 0}, 2)


def test_results_written_in_bulk_show_in_every_table(club, history):
    season = club.season()
    club.column("wins", season)
    with noted_afterwards(club.league.id):
        before = version_of(club.league.id)
        Match.objects.filter(id=history[0].id).update(voided=True)
        assert version_of(club.league.id) == before
    assert club.column("wins") == club.column("wins", season) == {"Ada": 5, "Bo": 0}
    void(history[1], "A slip", OLGA)
    assert club.column("wins")["Ada"] == 4


def test_the_cache_holds_no_names_and_may_be_dropped(club):
    club.result("Augusta", "Bartholomew")
    club.column("wins")
    [row] = StandingsCache.objects.all()
    assert b"Augusta" not in bytes(row.settled) + bytes(row.current)
    row.delete()
    club.result("Augusta", "Bartholomew")
    assert club.column("wins") == {"Augusta": 2, "Bartholomew": 0}
