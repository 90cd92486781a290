"""A league's seasons: making and editing them, and finding one."""

from collections.abc import Sequence
from datetime import datetime
from itertools import chain, count
from typing import Any

from django.utils import timezone
from django.utils.text import slugify

from games.leagues.access import Actor
from games.leagues.changes import changing
from games.leagues.validation import set_checked
from games.models import Correction, League, Season
from players.core.problems import Invalid, LimitReached, NotFound
from players.names import isolated

MOST_SEASONS = 1000
SCORING = (
    *("starts_on", "ends_on", "points", "minimum_matches", "tie_breaks"),
    *("best_matches", "best_nights"),
)
SEASON_FIELDS = ("slug", "name", *SCORING)
Kind = Correction.Kind


def create_season(league: League, by: Actor, **fields: Any) -> Season:
    """With no `slug`, one is made from its name."""
    with changing(league.id, by) as edit:
        if league.seasons.count() >= MOST_SEASONS:
            raise LimitReached(f"A league has at most {MOST_SEASONS} seasons. Delete one first.")
        season = Season(league=league)
        fields["slug"] = fields.get("slug") or _free_slug(league, fields.get("name", ""))
        _save(season, fields)
        edit.log(Kind.ADD_SEASON, note=f"{isolated(season.name)}: {_in_words(season, SCORING)}.")
        edit.announce("settings")
    return season


def edit_season(season: Season, by: Actor, **fields: Any) -> Season:
    with changing(season.league_id, by) as edit:
        before, after = _as_stored(season), _as_stored(season)
        if changed := _save(after, fields):
            now, was = _in_words(after, changed), _in_words(before, changed)
            edit.log(Kind.EDIT_SEASON, note=f"{isolated(after.name)}: {now}. Before: {was}.")
            edit.announce("settings")
        season.refresh_from_db()
    return season


def delete_season(season: Season, by: Actor) -> None:
    """Its matches stay, in no season."""
    with changing(season.league_id, by) as edit:
        gone = _as_stored(season)
        edit.log(Kind.DELETE_SEASON, note=f"{isolated(gone.name)}: {_in_words(gone, SCORING)}.")
        gone.delete()
        edit.announce("settings")


def current_season(league: League) -> Season | None:
    return season_on(league, timezone.now())


def season_on(league: League, moment: datetime) -> Season | None:
    day = moment.astimezone(league.zone).date()
    return league.seasons.filter(starts_on__lte=day, ends_on__gte=day).first()


def _as_stored(season: Season) -> Season:
    if (stored := Season.objects.filter(id=season.id).first()) is None:
        raise NotFound("That season has just been deleted.")
    return stored


def _save(season: Season, fields: dict[str, Any]) -> list[str]:
    changed = set_checked(season, fields, SEASON_FIELDS)
    namesakes = Season.objects.filter(league=season.league_id, slug=season.slug)
    if namesakes.exclude(id=season.id or 0).exists():
        raise Invalid.at("slug", detail="Another season of this league has that short name.")
    season.save()
    return changed


def _in_words(season: Season, names: Sequence[str]) -> str:
    """For the log, from which a slip can then be put back."""

    def shown(value: object) -> str:
        if isinstance(value, list):
            return ", ".join(map(str, value)) or "none"
        return "all" if value is None else str(value)

    return "; ".join(f"{name.replace('_', ' ')} {shown(getattr(season, name))}" for name in names)


def _free_slug(league: League, name: str) -> str:
    stem, taken = slugify(name)[:40] or "season", set(league.seasons.values_list("slug", flat=True))
    numbered = (f"{stem}-{number}" for number in count(2))
    return next(slug for slug in chain([stem], numbered) if slug not in taken)
