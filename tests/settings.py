"""The real settings, whatever the shell has set, with what makes tests slow taken out."""

import os

from tests.support.environment import TEST_ENVIRONMENT, is_a_setting

for name in list(filter(is_a_setting, os.environ)):
    del os.environ[name]
os.environ.update(TEST_ENVIRONMENT)
# Until the session's own cluster has started, a stray connection finds nothing.
os.environ["DATABASE_URL"] = "postgresql:///trey?host=/nonexistent"
os.environ["TREY_DATABASE_POOL"] = "40"

from config.settings import *  # noqa: E402, F403

# The test client logs in with no request. The servers that tests start do lock out.
AXES_ENABLED = False
PASSWORD_HASHERS = ["tests.support.passwords.QuickHasher"]
# The test client takes static files from the packages, and looks each up when it is asked for.
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}  # noqa: F405
STATIC_ROOT = None
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True
