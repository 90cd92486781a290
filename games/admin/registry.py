"""What each game adds to the admin."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from games.admin.three_man.story import story_context
from games.admin.three_man.table import TableEditor
from games.admin.threes.sheet import sheet_context
from games.admin.variants.editors import Editor
from games.matches.snapshots import Snapshot


@dataclass(frozen=True)
class GameScreens:
    #: How a match's page tells the play, and what it needs for the page that was asked for.
    template: str
    context: Callable[[Snapshot, str], dict[str, Any]]
    #: For the options that need more than one field.
    editors: Mapping[str, type[Editor]] = field(default_factory=dict)


GAME_SCREENS = {
    "threes": GameScreens("admin/trey/threes_sheet.html", sheet_context),
    "three_man": GameScreens(
        "admin/trey/three_man_story.html", story_context, {"table": TableEditor}
    ),
}
