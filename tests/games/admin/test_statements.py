import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.games.admin.staff import (
    ACCOUNTS,
    MATCHES,
    PLAYERS,
    VARIANTS,
    league_match,
    organiser_of,
    superuser,
)
from tests.support.factories import LeagueFactory, VariantFactory

pytestmark = pytest.mark.django_db


def statements(client, path):
    with CaptureQueriesContext(connection) as made:
        assert client.get(path).status_code == 200
    return [each["sql"] for each in made]


def test_a_list_takes_as_many_statements_for_many_rows_as_for_few(ada):
    admin, organiser = superuser(), organiser_of()
    shared = ["/admin/", VARIANTS, MATCHES, f"{MATCHES}?q=a", "/variants/"]
    pages = [(admin, path) for path in [*shared, PLAYERS, ACCOUNTS]]
    pages += [(organiser, path) for path in shared]

    def counts_after_adding(leagues):
        for league in LeagueFactory.create_batch(leagues, public=True):
            league.organisers.add(organiser.user, organiser_of().user)
            league_match(league, variant=VariantFactory(league=league).slug)
            ada.create(seats=[ada.seat, {"guest": league.name}])
        return [len(statements(*page)) for page in pages]

    # The organiser of only one league is also offered its seasons and nights.
    assert counts_after_adding(2) == counts_after_adding(3)


@pytest.mark.parametrize("variant", ["threes-long", "three-man"])
def test_a_match_page_takes_as_many_statements_however_long_the_match(ada, variant):
    short = ada.create(variant, seed=1).play_out(most=2)
    long = ada.create(variant, [{"guest": str(n)} for n in range(4)], seed=1).play_out(most=40)
    admin = superuser()
    few, many = (statements(admin, f"{MATCHES}{table.id}/change/") for table in (short, long))
    assert len(few) == len(many)


@pytest.mark.parametrize("path", [MATCHES, f"{MATCHES}?q=ada&status__exact=playing", PLAYERS])
def test_no_list_counts_or_sifts_a_whole_table(ada, path):
    ada.create()
    made = statements(superuser(), path)
    (count,) = [sql for sql in made if "COUNT(" in sql]
    assert "LIMIT 251" in count
    assert not [sql for sql in made if "DISTINCT" in sql]
