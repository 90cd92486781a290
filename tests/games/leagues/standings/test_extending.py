"""The cache is extended where it can be, and always comes to what a replay would."""

import json
import random
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from fractions import Fraction

import pytest

from games.leagues.corrections import amend, count_match, restore, void
from games.leagues.exports.downloads import Export
from games.leagues.exports.verification import verify_standings
from games.leagues.filters import Filter
from games.leagues.league_settings import edit_league
from games.leagues.members.merges import merge, unmerge
from games.leagues.results import Importing, NewResult, record
from games.leagues.seasons import edit_season
from games.leagues.standings import cache
from games.leagues.standings.ratings import RatingsAccumulator
from games.leagues.standings.revisions import version_of
from games.leagues.standings.table import TotalsAccumulator, standings_of
from games.leagues.statistics.cache import TallyAccumulator
from games.matches.paper_results import SeatResult
from games.models import LeagueChange, Match, Seat, SeatReview, Table, Variant
from games.models.standings_cache import StandingsCache
from games.stats.reviews.accuracy import form_of
from games.tournaments.absences import mark_absent, mark_present
from games.tournaments.entrants import withdraw
from games.tournaments.fixtures import create_round_robin, move_deadline
from games.tournaments.table_results import members_at, record_table_result
from players.core.problems import Conflict, Invalid
from tests.games.leagues.club import A_WEDNESDAY, paper_result
from tests.support.api import ok
from tests.support.factories import OLGA, PlayerFactory, client_of

A_DAY = timedelta(days=1)
NAMES = [f"P{n}" for n in range(20)]


def review(match, luck=0.125, in_points=False):
    """Figures for a match with no rolls, stored as a review's are."""
    figures = {"in_points": in_points, "luck": luck, "rounds": 3, "choices": 7, "mistakes": 2}
    if seats := match.seats.filter(review=None):
        SeatReview.objects.bulk_create(SeatReview(seat=seat, **figures) for seat in seats)
        about = {"match": match, "touches_from": match.played_at}
        LeagueChange.objects.create(league=match.league, type="reviewed", **about)


class Goings:
    """What may happen in a league."""

    def __init__(self, club, seed):
        self.club, self.random, self.day = club, random.Random(seed), 0
        self.season = club.season("2024-03-08", "2024-03-14", points=[5, 2, 1], best_matches=1)
        self.threes, self.done = Variant.objects.get(slug="threes"), set()
        edit_league(club.league, OLGA, weekly_cap=4)
        for name in NAMES:
            club[name]
        players = [each.player_id for each in self.members(6)]
        terms = {"first_closes_at": A_WEDNESDAY + 2 * A_DAY, "every_days": 2, "players": players}
        self.fixtures = create_round_robin(club.league, OLGA, name="F", variant="threes", **terms)

    def members(self, count):
        return self.random.sample(list(self.club.league.memberships.active().order_by("id")), count)

    def seats(self):
        members = self.members(self.random.randint(2, 3))
        places = self.random.choice([[1, 2, 3], [1, 2, 2]])
        return [
            SeatResult(m, n, self.random.randint(0, 30))
            for m, n in zip(members, places, strict=False)
        ]

    def match(self, **which):
        matches = self.club.league.matches.filter(**which).order_by("finished_at")
        return self.random.choice(matches or [Match.objects.earliest("finished_at")])

    def earlier(self):
        return A_WEDNESDAY + self.random.randint(0, self.day) * A_DAY

    def result(self):
        self.day += self.random.random() < 0.6
        paper_result(self.club.league, self.threes, self.seats(), A_WEDNESDAY + self.day * A_DAY)

    def backdated_result(self):
        paper_result(self.club.league, self.threes, self.seats(), self.earlier())

    def imported_results(self):
        results = [NewResult(self.threes, self.seats(), self.earlier()) for _ in range(2)]
        record(self.club.league, results, OLGA, Importing())

    def review(self):
        review(self.match(), round(self.random.uniform(-1, 1), 3), self.random.random() < 0.3)

    def void(self):
        void(self.match(voided=False), "A slip", OLGA, count_freed=self.random.random() < 0.5)

    def restore(self):
        restore(self.match(voided=True, replaced_by=None), "No slip", OLGA)

    def count(self):
        count_match(self.match(voided=False, ranked=False), OLGA)

    def amendment(self):
        when, friendly = self.random.choice([None, self.earlier()]), self.random.random() < 0.2
        amend(self.match(voided=False), self.seats(), "A typo", OLGA, when, friendly=friendly)

    def merge(self):
        merge(*self.members(2), OLGA)

    def unmerge(self):
        unmerge(self.club.league.memberships.order_by("merged_into", "id")[0], OLGA)

    def claim(self):
        """By a newcomer, by one who has only joined, or by one who may have results too."""
        claimed, other = self.members(2)
        client = client_of(other.player if other.has_account else PlayerFactory())
        if self.random.random() < 0.4:
            ok(client.post(f"{self.club.path}/join", {"code": self.club.league.join_code}))
        self.club.members["claimed"] = claimed
        assert self.club.claim(client, "claimed").status_code in (200, 409)

    def season_edit(self):
        points = sorted(self.random.sample(range(9), 3), reverse=True)
        ends_on = (A_WEDNESDAY + self.random.randint(4, 14) * A_DAY).date()
        best = {"best_matches": None, "best_nights": None}
        best[self.random.choice(list(best))] = self.random.choice([1, 2, None])
        edit_season(self.season, OLGA, points=points, ends_on=ends_on, **best)

    def rematch(self):
        """In the season, where so many members would seldom have more than their best."""
        seats = [SeatResult(member, n) for n, member in enumerate(self.members(2), 1)]
        for days in 2, self.random.randint(2, 4):
            paper_result(self.club.league, self.threes, seats, A_WEDNESDAY + days * A_DAY)

    def table(self, **which):
        tables = Table.objects.order_by("round__number", "number")
        return self.random.choice(tables.filter(**which) or tables)

    def fixture_result(self):
        table = self.table(absent_ids=[])
        seats = [SeatResult(member, n) for n, member in enumerate(members_at(table), 1)]
        record_table_result(table, seats, OLGA, played_at=self.earlier())

    def absence(self):
        table = self.table()
        mark_absent(self.fixtures, table.round.number, table.player_ids()[:1], OLGA)

    def presence(self):
        table = self.table(absent_ids__len__gt=0)
        absent = self.fixtures.entrants.filter(id__in=table.absent_ids)
        mark_present(self.fixtures, table.round.number, [e.player_id for e in absent], OLGA)

    def withdrawal(self):
        withdraw(self.fixtures, self.table().player_ids()[:1], OLGA)

    def moved_deadline(self):
        closes_at = A_WEDNESDAY + self.random.randint(0, 14) * A_DAY
        move_deadline(self.fixtures, self.random.randint(1, 5), closes_at, OLGA)

    def step(self):
        rare = [self.backdated_result, self.imported_results, self.amendment, self.season_edit]
        rare += [self.void, self.restore, self.count, self.merge, self.unmerge]
        rare += [self.presence, self.withdrawal, self.moved_deadline, self.season_edit]
        rare += [self.amendment]
        rare += [self.fixture_result, self.absence] * 2
        action = self.random.choice([*[self.result] * 5, *[self.review, self.claim] * 3, *rare])
        with suppress(Conflict, Invalid):
            action()
            self.done.add(action.__name__)


def recounted(accumulator):
    total, revision = accumulator.empty(), version_of(accumulator.league_id).revision
    for result in accumulator.results_missing_from(accumulator.empty(), revision):
        accumulator.add(total, result)
    return total


def seasons_points(season):
    """Each player's points and dropped points, by none of the standings' code."""
    first, end = season.span
    earned = defaultdict(Counter)
    played = season.league.matches.filter(ranked=True, voided=False)
    for match in played.filter(played_at__gte=first, played_at__lt=end).prefetch_related("seats"):
        night = match.tournament_id or match.played_at.date()
        places = [seat.place for seat in match.seats.all()]
        for seat in match.seats.all():
            covered = season.points[seat.place - 1 :][: places.count(seat.place)]
            share = Fraction(sum(covered), places.count(seat.place))
            earned[seat.player_id][night if season.best_nights else match.id] += share
    for table in Table.objects.exclude(absent_ids=[]).select_related("round"):
        if len(table.present_ids) == 1 and first <= table.round.closes_at < end:
            unit = table.round.tournament_id if season.best_nights else table.id
            earned[table.player_ids()[0]][unit] += season.points[0]
    best = season.best_matches or season.best_nights
    in_order = {id: sorted(each.values(), reverse=True) for id, each in earned.items()}
    return {id: (sum(each[:best]), sum(each) - sum(each[:best])) for id, each in in_order.items()}


@pytest.mark.parametrize("seed", range(3))
def test_the_cached_figures_equal_a_recount_after_any_mix_of_actions(
    club, added, seed, monkeypatch
):
    monkeypatch.setattr("secrets.randbits", random.Random(seed).getrandbits)
    goings, extended = Goings(club, seed), 0
    for _ in range(5):
        goings.result()
    goings.rematch()
    for _ in range(45):
        for _ in range(goings.random.randint(1, 2)):
            goings.step()
        views = [Filter(), Filter(goings.season), Filter(since=A_WEDNESDAY + 2 * A_DAY)]
        filter = goings.random.choice(views)
        accumulator = TotalsAccumulator.of(club.league, filter)
        added.clear()
        totals, worked = cache.cached(accumulator), len(added)
        assert totals == recounted(accumulator) == cache.cached(accumulator)
        one = replace(filter, player_id=club[NAMES[0]].player_id)
        for other in (
            TallyAccumulator(club.league.id, filter),
            TallyAccumulator(club.league.id, one),
            RatingsAccumulator(club.league.id, filter),
        ):
            assert cache.cached(other) == recounted(other)
        extended += worked < filter.counted(club.league.id).count()
        table = standings_of(club.league, Filter(goings.season))
        figures = {row.player.id: (row.points, row.dropped_points) for row in table}
        assert figures == seasons_points(goings.season)
        goings.done |= {f for f in ("walkovers", "dropped_points") for r in table if getattr(r, f)}

    export = b"".join(Export(club.league, "json", Filter(goings.season)).pieces())
    assert verify_standings(json.loads(export))[0].startswith("Verified")
    seats = Seat.objects.filter(match__in=filter.counted(club.league.id))
    for id, each in totals.records.items():
        assert each.form == form_of(seats.filter(player=id))
    assert extended >= 8
    assert goings.done >= {"claim", "review", "amendment", "walkovers", "dropped_points"}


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
    assert standings_of(club.league)[0].accuracy is None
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


@pytest.mark.parametrize("joined_first", [False, True])
def test_a_claim_replays_nothing(club, added, history, cy, joined_first):
    if joined_first:
        ok(cy.post(f"{club.path}/join", {"code": club.league.join_code}))
    cache.cached(TallyAccumulator(club.league.id, Filter()))
    added.clear()
    ok(club.claim(cy, "Ada"))
    first = cy.all(f"{club.path}/standings")[0]
    assert (first["player"]["id"], first["wins"]) == (cy.id, 6)
    assert ok(cy.get(f"{club.path}/stats"))["records"]["longest_streak"]["player"] == cy.id
    assert added == [match.id for match in history[-2:]] * 2


def test_figures_begun_before_a_claim_are_not_kept(club, history, cy):
    accumulator = TotalsAccumulator.of(club.league, Filter())
    before = version_of(club.league.id).revision
    StandingsCache.objects.all().delete()
    ok(club.claim(cy, "Ada"))
    cache.cached(accumulator, before)
    assert not StandingsCache.objects.exists()


def test_the_cache_holds_no_names_and_may_be_dropped(club):
    club.result("Augusta", "Bartholomew")
    club.column("wins")
    [row] = StandingsCache.objects.all()
    assert b"Augusta" not in bytes(row.settled) + bytes(row.current)
    row.delete()
    club.result("Augusta", "Bartholomew")
    assert club.column("wins") == {"Augusta": 2, "Bartholomew": 0}
