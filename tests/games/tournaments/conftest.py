import pytest

from games.tournaments.pairings import mixer, swiss
from tests.games.leagues.conftest import club, open_club  # noqa: F401


@pytest.fixture(scope="module")
def short_searches():
    """For tests of what holds however soon a search stops."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("ROTATION_STEPS", "SCHEDULE_STEPS", "EVENING_STEPS"):
            patch.setattr(mixer, name, 6)
        for name in ("PATIENCE", "POLISHING_PATIENCE"):
            patch.setattr(mixer, name, 6)
        patch.setattr(swiss, "PATIENCE", 3)
        yield
