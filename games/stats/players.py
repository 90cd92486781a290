"""A player's statistics, for every game."""

from typing import Any

import msgspec

from games.rules.registry import GAMES
from games.stats.registry import RECORDS
from games.stats.selection import Selection
from players import models
from players.api.shapes import Player

Stats = msgspec.defstruct(
    "Stats",
    [
        ("player", Player),
        *(
            (game, records.stats_type | None if GAMES[game].private else records.stats_type)
            for game, records in RECORDS.items()
        ),
    ],
    namespace={"__doc__": "By game. One that is private to the player is null for anyone else."},
    frozen=True,
)


def player_stats(player: models.Player, selection: Selection, *, private_too: bool) -> Any:
    by_game = {
        game: records.stats(selection) if private_too or not GAMES[game].private else None
        for game, records in RECORDS.items()
    }
    return Stats(player=Player.of(player), **by_game)
