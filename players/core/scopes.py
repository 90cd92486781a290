"""What a limited token may do: the scopes, and the scope that each route of the API asks for."""

from collections.abc import Iterable
from typing import Literal

Scope = Literal["read", "play", "manage"]

#: As the consent page and the schema tell them.
SCOPES: dict[Scope, str] = {
    "read": "See your matches, leagues and statistics, and what is waiting for you",
    "play": "Play for you and your guests, join leagues, check in and report results",
    "manage": "Keep score and manage leagues, wherever you may",
}

# A route is named by its `operationId`. A route that is in no list refuses every limited token.
READ = """
    getMe getPlayer listGuests getStats exportMyTurns exportMyTurnsCsv revokeToken listInbox
    listMatches listOpenMatches getMatch getMatchRules listEvents listRounds exportMatch
    getRematch getReview getAdvice getThreesOdds listVariants getVariant
    listGames getGame listPresets getVariantRules previewVariant
    listLeagues getLeague listLeagueMembers getLeagueMember listLeagueMatches listLeagueChanges
    listSeasons getSeason listAdjustments listStandings getLeagueStats getMemberStats
    exportLeague exportResults exportStandings exportTurns exportTurnsCsv
    getLeagueExportSchema getLeagueStatsSchema listReports getReport
    listTournaments getTournament listTournamentRounds getTournamentRound listTournamentStandings
    streamMatch streamLeague streamMe createMatchTicket createLeagueTicket createMyTicket
    listWebhooks createWebhook getWebhook deleteWebhook enableWebhook testWebhook
    listWebhookDeliveries resendWebhookDelivery
"""
PLAY = """
    createMatch checkMatch getJoinCode join joinByCode freeSeat inviteBack start rematch
    roll keep give crown call react leave undo finish removeSeat joinLeague handOut foul
    createReport
"""
MANAGE = """
    updateLeague getLeagueCode renewLeagueCode listCorrections
    addLeagueMember updateLeagueMember deleteLeagueMember createClaimCode
    mergeLeagueMember unmergeLeagueMember
    createSeason updateSeason deleteSeason createAdjustment deleteAdjustment
    createResult amendMatch voidMatch restoreMatch
    createTournament updateTournament cancelTournament finishTournament reopenTournament
    drawRound reseatRound startRound dropRound markAbsent markPresent scheduleTournament
"""
#: Players do these for themselves, and managers for anyone.
PLAY_OR_MANAGE = "enterTournament withdrawFromTournament confirmReport rejectReport"
WHOLE_ACCOUNT = """
    createPlayer recoverPlayer renameMe renamePlayer promoteGuest exportMe eraseMe
    listTokens createToken revokeOtherTokens createAuthorization
    createDeviceCode createRecoveryCode getRecoveryCodeStatus
"""

_LISTS: dict[tuple[Scope, ...], str] = {
    ("read",): READ,
    ("play",): PLAY,
    ("manage",): MANAGE,
    ("play", "manage"): PLAY_OR_MANAGE,
    (): WHOLE_ACCOUNT,
}
#: Any one of a route's scopes opens it.
SCOPES_OF_ROUTE = {route: scopes for scopes, routes in _LISTS.items() for route in routes.split()}


def with_read(scopes: Iterable[str]) -> list[Scope]:
    """Every limited token may read. The order is that of `SCOPES`."""
    asked = {"read", *scopes}
    return [scope for scope in SCOPES if scope in asked]
