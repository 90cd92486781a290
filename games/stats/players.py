"""A player's statistics, for every game."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import msgspec

from games.rules.registry import GAMES
from games.stats.registry import GAME_STATS
from games.stats.selection import Opponents, Selection
from players import models
from players.api.shapes import Player
from players.core.db.retries import give_back_the_connection
from players.core.problems import Unavailable

Stats = msgspec.defstruct(
    "Stats",
    [
        ("player", Player),
        *(
            (game, each.stats_type | None if GAMES[game].private else each.stats_type)
            for game, each in GAME_STATS.items()
        ),
    ],
    namespace={"__doc__": "By game. One that is private to the player is null for anyone else."},
    frozen=True,
)

#: A bot plays the whole site, so all of its matches would cost more with every day.
A_BOTS_LATEST = 100
#: Adding up a long career holds a connection, so a worker lets only a few do it at once.
_adding_up = threading.BoundedSemaphore(2)
LONGEST_WAIT = 20


def player_stats(player: models.Player, selection: Selection, *, private_too: bool) -> Any:
    """`private_too` is for whoever acts for the player."""
    if player.kind == models.Player.Kind.BOT:
        selection = replace(selection, latest=A_BOTS_LATEST, opponents=Opponents.NONE)
    elif not private_too:
        selection = replace(selection, opponents=Opponents.NO_OTHER_GUESTS)
    with _in_turn():
        by_game = {
            game: each.of_player(selection) if private_too or not GAMES[game].private else None
            for game, each in GAME_STATS.items()
        }
    return Stats(player=Player.of(player), **by_game)


@contextmanager
def _in_turn() -> Iterator[None]:
    give_back_the_connection()
    if not _adding_up.acquire(timeout=LONGEST_WAIT):
        raise Unavailable("Too many statistics are being worked out. Try again in a moment.")
    try:
        yield
    finally:
        _adding_up.release()
