from games.api.leagues.json_schemas import Schemas
from games.api.leagues.leagues import Leagues
from games.api.leagues.results import LeagueResults
from players.core.api.routing import Router

router = Router()
router.register("leagues", Leagues, "league")
router.register("leagues", LeagueResults, "league-results")
router.register("schemas", Schemas, "schemas")

urlpatterns = router.urls
