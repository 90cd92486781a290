from games.models.adjustment import Adjustment
from games.models.correction import Correction
from games.models.history import Event, Roll, Round, UndoPoint
from games.models.league import League, OrganiserInvitation
from games.models.league_change import LeagueChange
from games.models.match import Match, Seat
from games.models.membership import Membership
from games.models.pulse import Pulse
from games.models.report import Report, ReportSeat
from games.models.result_import import (
    ImportedMatch,
    ImportedPlayer,
    RememberedChoices,
    ResultImport,
    Upload,
)
from games.models.review import MatchReview, SeatReview
from games.models.season import Season
from games.models.sent_form import SentForm
from games.models.sharing_key import SharingKey
from games.models.standings_cache import StandingsCache, StandingsLease
from games.models.tournament import Entrant, Table, Tournament, TournamentRound
from games.models.variant import Variant
from games.models.webhook import Webhook, WebhookCursor, WebhookDelivery, WebhookGap

__all__ = [
    "Adjustment",
    "Correction",
    "Entrant",
    "Event",
    "ImportedMatch",
    "ImportedPlayer",
    "League",
    "LeagueChange",
    "Match",
    "MatchReview",
    "Membership",
    "OrganiserInvitation",
    "Pulse",
    "RememberedChoices",
    "Report",
    "ReportSeat",
    "ResultImport",
    "Roll",
    "Round",
    "Season",
    "Seat",
    "SeatReview",
    "SentForm",
    "SharingKey",
    "StandingsCache",
    "StandingsLease",
    "Table",
    "Tournament",
    "TournamentRound",
    "UndoPoint",
    "Upload",
    "Variant",
    "Webhook",
    "WebhookCursor",
    "WebhookDelivery",
    "WebhookGap",
]
