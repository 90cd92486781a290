from games.live.routes import MatchStreams, PlayerStreams
from players.core.api.routing import Router

router = Router()
router.register("matches", MatchStreams, "match-live")
router.register("players/me", PlayerStreams, "player-live")

urlpatterns = router.urls
