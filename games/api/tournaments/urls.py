from games.api.leagues.base import IN_A_LEAGUE
from games.api.tournaments.base import IN_A_TOURNAMENT
from games.api.tournaments.rounds import Rounds
from games.api.tournaments.tournaments import Entrants, LeagueTournaments, Tournaments
from players.core.api.base import Router

router = Router()
router.register(f"{IN_A_LEAGUE}/tournaments", LeagueTournaments, "league-tournaments")
router.register("tournaments", Tournaments, "tournament")
router.register(f"{IN_A_TOURNAMENT}/entrants", Entrants, "tournament-entrants")
router.register(f"{IN_A_TOURNAMENT}/rounds", Rounds, "tournament-rounds")

urlpatterns = router.urls
