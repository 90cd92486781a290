"""What is played: rules, matches, statistics and leagues."""

import players.core.old_imports  # noqa: F401
