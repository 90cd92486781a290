"""How much one player or one match may have. They are listed in docs/settings.md."""

from config.settings import environment

MOST_OPEN_MATCHES = environment.integer("TREY_MAX_OPEN_MATCHES", 1000, least=1)
MOST_GUESTS = environment.integer("TREY_MAX_GUESTS", 5000, least=1)
MOST_EVENTS = environment.integer("TREY_MAX_EVENTS", 100_000, least=10)
MOST_TOKENS = 100

IDLE_SECONDS = environment.integer("TREY_IDLE_SECONDS", 7 * 24 * 3600, least=1)
