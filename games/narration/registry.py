"""Each game's narrator."""

from games.narration.narrator import Narrator
from games.narration.three_man import ThreeManNarrator
from games.narration.threes import ThreesNarrator

NARRATORS: dict[str, type[Narrator]] = {"threes": ThreesNarrator, "three_man": ThreeManNarrator}
