"""Django's settings, one module a concern."""

from config.settings.api import *  # noqa: F403
from config.settings.apps import *  # noqa: F403
from config.settings.background import *  # noqa: F403
from config.settings.database import *  # noqa: F403
from config.settings.dice import *  # noqa: F403
from config.settings.limits import *  # noqa: F403
from config.settings.live import *  # noqa: F403
from config.settings.observing import *  # noqa: F403
from config.settings.proxy import *  # noqa: F403
from config.settings.rates import *  # noqa: F403
from config.settings.service import *  # noqa: F403
from config.settings.webhooks import *  # noqa: F403
