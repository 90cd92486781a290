from games.live.routes import LeagueStreams, MatchStreams, PlayerStreams
from players.core.api.base import Router

router = Router()
router.register("matches", MatchStreams, "match-live")
router.register("leagues", LeagueStreams, "league-live")
router.register("players/me", PlayerStreams, "player-live")

urlpatterns = router.urls
