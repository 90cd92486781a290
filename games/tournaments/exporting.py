"""A league's tournaments, for its export."""

from django.db.models.functions import Coalesce

from games.leagues.tournament_shapes import ExportedTournament
from games.models import League, Season
from games.strategy.pausing import with_pauses
from games.tournaments.reading import view_of


def tournaments_of(
    league: League, inside: bool, season: Season | None = None
) -> list[ExportedTournament]:
    """Oldest first. A season has those that started in it, or are due to."""
    dated = league.tournaments.alias(date=Coalesce("started_at", "starts_at", "created_at"))
    if season:
        dated = dated.filter(date__gte=season.span[0], date__lt=season.span[1])
    views = (
        view_of(each, inside) for each in dated.select_related("variant").order_by("date", "id")
    )
    return [ExportedTournament(v.tournament, v.rounds, v.standings) for v in with_pauses(views)]
