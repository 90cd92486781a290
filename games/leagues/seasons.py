"""A league's seasons: making and editing them, finding one, and the matches that belong to it."""

from datetime import datetime
from itertools import chain, count
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import slugify

from games.leagues.access import Actor
from games.leagues.changes import changing
from games.leagues.validation import set_checked
from games.models import League, Match, Season
from games.rules.registry import GAMES
from players.core.problems import Invalid, LimitReached, NotFound

#: The games that anyone may see in a public league. How much people drank is for members.
PUBLIC_GAMES = [game.key for game in GAMES.values() if not game.private]
#: The games whose matches have places, and so results.
RANKED_GAMES = [game.key for game in GAMES.values() if game.has_winner]

MOST_SEASONS = 1000
SEASON_FIELDS = ("slug", "name", "starts_on", "ends_on", "points", "minimum_matches", "tie_breaks")


def create_season(league: League, by: Actor, **fields: Any) -> Season:
    """With no `slug`, one is made from its name."""
    with changing(league.id, by) as edit:
        if league.seasons.count() >= MOST_SEASONS:
            raise LimitReached(f"A league has at most {MOST_SEASONS} seasons. Delete one first.")
        season = Season(league=league)
        fields["slug"] = fields.get("slug") or _free_slug(league, fields.get("name", ""))
        _save(season, fields)
        edit.announce("settings")
    return season


def edit_season(season: Season, by: Actor, **fields: Any) -> Season:
    with changing(season.league_id, by) as edit:
        if _save(_as_stored(season), fields):
            edit.announce("settings")
        season.refresh_from_db()
    return season


def delete_season(season: Season, by: Actor) -> None:
    """Its matches stay, in no season."""
    with changing(season.league_id, by) as edit:
        _as_stored(season).delete()
        edit.announce("settings")


def season_named(league: League, slug: str) -> Season:
    seasons = {season.slug: season for season in league.seasons.all()}
    if slug not in seasons:
        known = f"Give one of {', '.join(seasons)}." if seasons else "This league has none."
        raise Invalid.parameter("season", f"No such season. {known}")
    return seasons[slug]


def current_season(league: League) -> Season | None:
    return season_on(league, timezone.now())


def season_on(league: League, moment: datetime) -> Season | None:
    day = moment.astimezone(league.zone).date()
    return league.seasons.filter(starts_on__lte=day, ends_on__gte=day).first()


def matches_of(
    league: League, season: Season | None = None, inside: bool = True
) -> QuerySet[Match]:
    """By `played_at`. `inside` is for members and organisers."""
    matches = Match.objects.filter(league=league)
    if season:
        start, end = season.span
        matches = matches.filter(played_at__gte=start, played_at__lt=end)
    return matches if inside else matches.filter(game__in=PUBLIC_GAMES)


def _as_stored(season: Season) -> Season:
    if (stored := Season.objects.filter(id=season.id).first()) is None:
        raise NotFound("That season has just been deleted.")
    return stored


def _save(season: Season, fields: dict[str, Any]) -> bool:
    changed = set_checked(season, fields, SEASON_FIELDS)
    namesakes = Season.objects.filter(league=season.league_id, slug=season.slug)
    if namesakes.exclude(id=season.id or 0).exists():
        raise Invalid.at("slug", detail="Another season of this league has that short name.")
    season.save()
    return bool(changed)


def _free_slug(league: League, name: str) -> str:
    stem, taken = slugify(name)[:40] or "season", set(league.seasons.values_list("slug", flat=True))
    numbered = (f"{stem}-{number}" for number in count(2))
    return next(slug for slug in chain([stem], numbered) if slug not in taken)
