"""The keys that running matches' secrets are sealed under."""

from config.settings import environment

SHORTEST_DICE_KEY = 32


def _parse_keys(text: str) -> tuple[str, ...]:
    keys = tuple(key.strip() for key in text.split(","))
    # A backup holds each commitment, against which guesses at a short key could be tried.
    if min(map(len, keys)) < SHORTEST_DICE_KEY:
        raise ValueError
    return keys


#: Newest first. The secret key comes after the last, so it seals when none is set.
DICE_KEYS: tuple[str, ...] = environment.parsed(
    "TREY_DICE_KEY",
    (),
    _parse_keys,
    f"keys of {SHORTEST_DICE_KEY} characters or more, newest first, with commas between "
    "(`openssl rand -hex 32` makes one)",
    secret=True,
)
