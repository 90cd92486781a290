"""What each game adds to the admin."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from games.admin.three_man_story import story_context
from games.admin.threes_sheet import sheet_context
from games.matches.snapshots import Snapshot


@dataclass(frozen=True)
class GameScreens:
    #: How a match's page tells the play, and what it needs for the page that was asked for.
    template: str
    context: Callable[[Snapshot, str], dict[str, Any]]


GAME_SCREENS = {
    "threes": GameScreens("admin/trey/threes_sheet.html", sheet_context),
    "three_man": GameScreens("admin/trey/three_man_story.html", story_context),
}
