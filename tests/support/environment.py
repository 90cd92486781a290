"""The environment that the tests, and the servers that they start, have in common."""

import os

ADMIN_PASSWORD = "a password for the tests"

TEST_ENVIRONMENT = {
    "TREY_ADMIN_PASSWORD": ADMIN_PASSWORD,
    "TREY_DATABASE_TIMEOUT": "15",
    "TREY_RATE_LIMITS": "off",
    "TREY_SECRET_KEY": "a key that signs nothing outside the tests, 0123456789",
}


def is_a_setting(name):
    """TREY_POSTGRES_BIN is left alone, since it picks the PostgreSQL to test on."""
    ours = name in ("DATABASE_URL", "PORT") or name.startswith("TREY_")
    return ours and name != "TREY_POSTGRES_BIN"


def environment_with(settings):
    """The variables for a child process. A setting of None is left unset."""
    inherited = {name: value for name, value in os.environ.items() if not is_a_setting(name)}
    only_for_pytest = {"DJANGO_SETTINGS_MODULE": None, "DJANGO_ALLOW_ASYNC_UNSAFE": None}
    variables = inherited | TEST_ENVIRONMENT | only_for_pytest | settings
    return {name: str(value) for name, value in variables.items() if value is not None}
