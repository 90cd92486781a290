from games.api.leagues.adjustments import Adjustments
from games.api.leagues.base import IN_A_LEAGUE
from games.api.leagues.json_schemas import Schemas
from games.api.leagues.leagues import Leagues
from games.api.leagues.logs import LeagueLogs
from games.api.leagues.members import Members
from games.api.leagues.reports import LeagueReports, Reports
from games.api.leagues.results import CorrectedMatches, ReportedResults
from games.api.leagues.seasons import Seasons
from games.api.leagues.standings import LeagueResults
from games.api.leagues.statistics import LeagueStatistics, OwnTurns
from players.core.api.base import Router

router = Router()
router.register("leagues", LeagueResults, "league-results")
router.register("leagues", Leagues, "league")
router.register("leagues", LeagueStatistics, "league-statistics")
router.register("leagues", LeagueLogs, "league-logs")
router.register("leagues", ReportedResults, "league-reported")
router.register(f"{IN_A_LEAGUE}/members", Members, "league-members")
router.register(f"{IN_A_LEAGUE}/seasons", Seasons, "league-seasons")
router.register(f"{IN_A_LEAGUE}/adjustments", Adjustments, "league-adjustments")
router.register(f"{IN_A_LEAGUE}/reports", LeagueReports, "league-reports")
router.register("reports", Reports, "report")
router.register("matches", CorrectedMatches, "correction")
router.register("players/me", OwnTurns, "own-turns")
router.register("schemas", Schemas, "schemas")

urlpatterns = router.urls
