from games.models import adjustment, organiser_invitation, result_import, standings_cache  # noqa: F401
from games.models.correction import Correction
from games.models.history import Event, Roll, Round
from games.models.league import League
from games.models.league_change import LeagueChange
from games.models.match import Match
from games.models.membership import Membership
from games.models.pulse import Pulse
from games.models.review import MatchReview, SeatReview
from games.models.season import Season
from games.models.seat import Seat
from games.models.sharing_key import SharingKey
from games.models.tournament import Entrant, Tournament
from games.models.tournament_round import Table, TournamentRound
from games.models.undo_point import UndoPoint
from games.models.variant import Variant
from games.models.webhook import Webhook

__all__ = [
    "Correction",
    "Entrant",
    "Event",
    "League",
    "LeagueChange",
    "Match",
    "MatchReview",
    "Membership",
    "Pulse",
    "Roll",
    "Round",
    "Season",
    "Seat",
    "SeatReview",
    "SharingKey",
    "Table",
    "Tournament",
    "TournamentRound",
    "UndoPoint",
    "Variant",
    "Webhook",
]
