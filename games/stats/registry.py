"""Each game's statistics and score sheet."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec import Struct

from games.rules.events import Event
from games.stats.selection import Selection
from games.stats.three_man.player import ThreeManStats, three_man_stats
from games.stats.three_man.sheet import ThreeManRound, three_man_round
from games.stats.threes.player import ThreesStats, threes_stats
from games.stats.threes.sheet import ThreesRound, threes_round


@dataclass(frozen=True)
class GameStats:
    stats_type: type[Struct]
    of_player: Callable[[Selection], Struct]
    round_type: type[Struct]
    round: Callable[[int, Iterable[Event]], Struct]


GAME_STATS = {
    "threes": GameStats(ThreesStats, threes_stats, ThreesRound, threes_round),
    "three_man": GameStats(ThreeManStats, three_man_stats, ThreeManRound, three_man_round),
}
