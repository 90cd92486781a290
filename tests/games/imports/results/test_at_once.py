"""A large import beside the league's other business, on connections of their own."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.imports.results import FEW
from games.leagues.access import Actor
from games.leagues.members.merges import merge
from games.models import Match, Seat
from tests.games.imports.results.sheets import imported, played
from tests.games.leagues.club import Club

LARGE = played(*["Ada,Bo"] * (FEW + 1))


@pytest.fixture
def club(transactional_db):
    club = Club()
    club["Ada"], club["Bo"], club["Cy"]
    return club


def elsewhere(deed):
    def run():
        try:
            return deed()
        finally:
            connection.close()

    return ThreadPoolExecutor(1).submit(run)


def once_written(deed):
    """An `on_progress` that does this when the first attempt has written everything."""
    deeds = [deed]
    return lambda done, of: done == of and deeds and deeds.pop()()


def test_a_result_is_entered_while_an_import_is_being_written(club):
    def enter():
        elsewhere(lambda: club.result("Cy", "Ada")).result(timeout=20)

    imported(club, LARGE, on_progress=once_written(enter))
    assert club.column("wins") == {"Ada": 101, "Cy": 1, "Bo": 0}


def test_a_merge_meanwhile_is_heeded(club):
    def merge_ada():
        elsewhere(lambda: merge(club["Ada"], club["Cy"], Actor.operator("organiser"))).result(
            timeout=20
        )

    imported(club, LARGE, on_progress=once_written(merge_ada))
    assert set(Seat.objects.filter(place=1).values_list("player", flat=True)) == {
        club["Cy"].player_id
    }
    assert Match.objects.count() == 101


def test_a_claim_that_waits_for_the_imports_rows_is_no_deadlock(club, cy):
    claims = []
    start = once_written(lambda: claims.append(elsewhere(lambda: club.claim(cy, "Ada"))))

    def start_and_let_it_block(done, of):
        if start(done, of) is None:
            while not (claims[0].done() or someone_waits()):
                pass

    imported(club, LARGE, on_progress=start_and_let_it_block)
    assert claims[0].result(timeout=20).status_code < 300
    assert Seat.objects.filter(player=cy.id).count() == Match.objects.count() == 101


def someone_waits():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT FROM pg_locks WHERE NOT granted "
            "AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.rowcount


def test_two_imports_of_one_file_add_it_once_and_a_failure_leaves_nothing(club):
    with pytest.raises(ZeroDivisionError):
        imported(club, LARGE + "2024-03-06,New,Bo", on_progress=once_written(lambda: 1 / 0))
    assert (Match.objects.count(), club.league.memberships.count()) == (0, 3)
    both = [elsewhere(lambda: imported(club, LARGE)) for _ in range(2)]
    assert sorted(each.result(timeout=20).added for each in both) == [0, 101]
