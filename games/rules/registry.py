"""The games that Trey referees."""

from collections.abc import Callable
from typing import Any

from games.rules.game import AnyGame
from games.rules.three_man.game import ThreeMan
from games.rules.three_man.wording import three_man_wording
from games.rules.threes.game import Threes
from games.rules.threes.wording import threes_wording
from games.rules.wording import Wording

GAMES: dict[str, AnyGame] = {game.key: game for game in (Threes(), ThreeMan())}
#: The games whose matches have places, and so results.
RANKED_GAMES = [game.key for game in GAMES.values() if game.has_winner]

#: Each game's rules, with their options, as plain sentences.
WORDINGS: dict[str, Callable[[Any], Wording]] = {
    "threes": threes_wording,
    "three_man": three_man_wording,
}
