from tests.games.admin.leagues.conftest import club, organiser  # noqa: F401
