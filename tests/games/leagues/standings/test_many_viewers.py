"""However many ask at once, and of however many workers, the work is done once."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from games.leagues.filters import Filter
from games.leagues.standings import cache, memo
from games.leagues.standings.records import Totals
from games.leagues.standings.table import TotalsAccumulator, standings_of
from games.models.standings_cache import StandingsCache, StandingsLease
from players.core.problems import Unavailable
from tests.games.leagues.club import A_WEDNESDAY, Club
from tests.support.server import wait_until


@pytest.fixture
def club(transactional_db):
    club = Club()
    club.result("Ada", "Bo")
    return club


def at_once(jobs):
    def run(job):
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))


def test_a_crowd_shares_one_working_and_holds_no_connection_meanwhile(club, added, monkeypatch):
    add, pool = Totals.add, connection.pool

    def in_use():
        stats = pool.get_stats()
        return stats["pool_size"] - stats["pool_available"]

    def slowly(totals, result, calendar):
        assert connection.connection is None
        time.sleep(0.4)
        # The pool also counts those that it is still opening.
        wait_until(lambda: in_use() <= left_by_other_tests, seconds=10)
        add(totals, result, calendar)

    monkeypatch.setattr(Totals, "add", slowly)
    accumulator = TotalsAccumulator.of(club.league, Filter())
    connection.close()
    left_by_other_tests = in_use()
    this_worker = [lambda: standings_of(club.league)[0].wins] * 30
    other_workers = [lambda: max(r.wins for r in cache.cached(accumulator).records.values())] * 3
    assert at_once(this_worker + other_workers) == [1] * 33
    assert len(added) == 1

    monkeypatch.setattr("games.leagues.standings.table.TABLES", memo.Memos(1))
    assert (standings_of(club.league)[0].wins, len(added)) == (1, 1)
    assert not StandingsLease.objects.exists()


def test_a_league_works_out_one_window_at_a_time_and_outlives_a_dead_worker(club, monkeypatch):
    monkeypatch.setattr(cache, "LONGEST_WAIT", 0.05)
    window = Filter(since=A_WEDNESDAY)
    with cache.lease(club.league.id, "a window"):
        assert len(standings_of(club.league)) == 2
        with pytest.raises(Unavailable):
            standings_of(club.league, window)
    gone = {"holder": uuid4(), "until": timezone.now() - timedelta(seconds=1)}
    StandingsLease.objects.create(league=club.league, work="a window", **gone)
    assert len(standings_of(club.league, window)) == 2


def test_a_database_that_takes_no_writes_still_gives_standings(club, monkeypatch):
    # So that every statement uses the connection that is made read-only.
    monkeypatch.setattr(connection, "close", lambda: None)
    with connection.cursor() as cursor:
        cursor.execute("SET default_transaction_read_only = on")
        try:
            assert club.column("wins") == {"Ada": 1, "Bo": 0}
        finally:
            cursor.execute("RESET default_transaction_read_only")
    assert not StandingsCache.objects.exists()
