"""Who is calling: players, guests, tokens and idempotency keys."""

import players.core.old_imports  # noqa: F401
