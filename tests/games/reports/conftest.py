import pytest

from tests.games.reports.reporting_club import ReportingClub


@pytest.fixture
def club(db):
    return ReportingClub()
