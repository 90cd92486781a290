from tests.games.leagues.conftest import club, open_club  # noqa: F401
