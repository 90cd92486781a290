from typing import Any

from django.urls import include, path, re_path

from games.api.history import History
from games.api.inbox import Inbox
from games.api.lobby import Lobby
from games.api.matches import Matches
from games.api.moves import Moves
from games.api.privacy import OwnData
from games.api.rules import Games, MatchRules, Presets
from games.api.stats import PlayerStats
from games.api.strategy import Analysis, GameOdds
from games.api.variants import Variants
from games.api.webhooks import Webhooks
from players.core.api.base import Router

router = Router()
# Routes are tried in order, so the busiest come first, and /matches/open before /matches/{id}.
router.register("matches", Moves, "move")
router.register("matches", Lobby, "lobby")
router.register("matches", Matches, "match")
router.register("matches", History, "history")
router.register("matches", MatchRules, "rules")
router.register("matches", Analysis, "analysis")
router.register("odds", GameOdds, "odds")
router.register("games", Games, "game")
router.register("presets", Presets, "preset")
router.register("variants", Variants, "variant")
router.register("players/me/inbox", Inbox, "inbox")
router.register("players/me/webhooks", Webhooks, "webhook")
router.register("players", PlayerStats, "stats")

ME: dict[str, Any] = {"get": "retrieve", "patch": "partial_update", "delete": "destroy"}

urlpatterns = [
    *router.urls,
    path("", include("games.api.leagues.urls")),
    path("", include("games.api.tournaments.urls")),
    re_path(r"^players/me/?$", OwnData.as_view(ME), name="me"),
    re_path(r"^players/me/export/?$", OwnData.as_view({"get": "export"}), name="me-export"),
]
