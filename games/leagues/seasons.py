"""Finding a season, and the matches that belong to it."""

from django.db.models import QuerySet
from django.utils import timezone

from games.models import League, Match, Season
from games.rules.registry import GAMES
from players.core.problems import Invalid

#: The games that anyone may see in a public league. How much people drank is for members.
PUBLIC_GAMES = [game.key for game in GAMES.values() if not game.private]
#: The games whose matches have places, and so results.
RANKED_GAMES = [game.key for game in GAMES.values() if game.has_winner]


def season_named(league: League, slug: str) -> Season:
    seasons = {season.slug: season for season in league.seasons.all()}
    if slug not in seasons:
        known = f"Give one of {', '.join(seasons)}." if seasons else "This league has none."
        raise Invalid.parameter("season", f"No such season. {known}")
    return seasons[slug]


def current_season(league: League) -> Season | None:
    today = timezone.localdate(timezone=league.zone)
    return league.seasons.filter(starts_on__lte=today, ends_on__gte=today).first()


def matches_of(
    league: League, season: Season | None = None, inside: bool = True
) -> QuerySet[Match]:
    """By `played_at`. `inside` is for members and organisers."""
    matches = Match.objects.filter(league=league)
    if season:
        start, end = season.span
        matches = matches.filter(played_at__gte=start, played_at__lt=end)
    return matches if inside else matches.filter(game__in=PUBLIC_GAMES)
