import pytest

from games.leagues.standings.records import Totals


@pytest.fixture
def added(monkeypatch):
    """The ids of the results that get added up. Only the latest two stay unsettled."""
    ids, add = [], Totals.add

    def counted(totals, result, calendar):
        ids.append(result.id)
        add(totals, result, calendar)

    monkeypatch.setattr(Totals, "add", counted)
    monkeypatch.setattr("games.leagues.standings.cache.UNSETTLED", 2)
    return ids
