"""Making a tournament, changing its settings, and ending it early."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.leagues.access import Actor
from games.leagues.changes import changing
from games.leagues.seasons import RANKED_GAMES, season_on
from games.leagues.validation import set_checked
from games.matches.league_terms import variants_of
from games.models import League, Tournament, Variant
from games.models.season import YEARS, usual_points
from games.tournaments.changes import announce, check_not_over, discard_draft, publish, running
from games.tournaments.problems import TournamentConflict
from games.tournaments.progress import Progress
from players.core.problems import Invalid, LimitReached

Format, Status = Tournament.Format, Tournament.Status

USUAL_ROUNDS = 3
MOST_UNFINISHED = 200
#: The settings that a draw is made from.
OF_THE_DRAW = ("format", "table_size", "rounds", "advance", "cut", "points")
SETTINGS = ("name", "variant", *OF_THE_DRAW, "counts", "starts_at")


def variants_for(league: League) -> QuerySet[Variant]:
    return variants_of(league).filter(game__in=RANKED_GAMES)


def last_settings(league: League) -> dict[str, Any]:
    """For tonight: those of the last one that was played, or else of the last that was made."""
    kept, today = league.tournaments.exclude(status=Status.CANCELLED), timezone.now()
    played = kept.exclude(started_at=None).order_by("-started_at")
    last = played.first() or kept.first() or Tournament(rounds=USUAL_ROUNDS)
    settings = {name: getattr(last, name) for name in (*OF_THE_DRAW, "counts")}
    if last._state.adding or last.points == _seasons_points(league, last.created_at):
        settings["points"] = _seasons_points(league, today)
    offered = variants_for(league)
    usual = offered.filter(id=last.variant_id or 0).first() or offered.filter(slug="threes").first()
    name = name_for_night(league, today)
    return {**settings, "name": name, "variant": usual or offered.first(), "starts_at": None}


def name_for_night(league: League, moment: datetime) -> str:
    day = moment.astimezone(league.zone)
    return f"{day:%A} {day.day} {day:%B %Y}"


def create_tournament(league: League, by: Actor, **settings: Any) -> Tournament:
    with changing(league.id, by):
        unfinished = league.tournaments.filter(status__in=[Status.OPEN, Status.RUNNING])
        if unfinished.count() >= MOST_UNFINISHED:
            raise LimitReached(
                f"A league has at most {MOST_UNFINISHED} unfinished tournaments. Cancel one first."
            )
        tournament = Tournament(league=league)
        _set(tournament, {"name": "", "variant": "", **settings})
        if settings.get("points") is None:
            tournament.points = _seasons_points(league, tournament.starts_at or timezone.now())
        tournament.save(force_insert=True)
        announce(tournament)
    return tournament


def edit_tournament(tournament: Tournament, by: Actor, **settings: Any) -> Tournament:
    with running(tournament, by):
        edited = Tournament.objects.get(id=tournament.id)
        _set(edited, settings)
        changed = [name for name in SETTINGS if getattr(edited, name) != getattr(tournament, name)]
        _check_may_change(Progress.of(tournament), changed, edited)
        if changed:
            edited.save()
            if set(changed) & set(OF_THE_DRAW):
                discard_draft(tournament)
            publish(tournament)
    return tournament


def finish(tournament: Tournament, by: Actor) -> None:
    """With the standings as they are. A match that is under way is played out, and counts."""
    with running(tournament, by):
        check_not_over(tournament)
        _stop(tournament, Status.FINISHED)


def cancel(tournament: Tournament, by: Actor) -> None:
    """It has no winner. Its results stay in the league unless they are voided."""
    with running(tournament, by):
        check_not_over(tournament)
        _stop(tournament, Status.CANCELLED)


def _stop(tournament: Tournament, status: str) -> None:
    Tournament.objects.filter(id=tournament.id).update(status=status, ended_early=True)
    publish(tournament)


def _seasons_points(league: League, moment: datetime) -> list[int]:
    season = season_on(league, moment)
    return season.points if season else usual_points()


def _set(tournament: Tournament, settings: dict[str, Any]) -> None:
    given = {n: v for n, v in settings.items() if v is not None or n not in ("points", "advance")}
    if "variant" in given:
        tournament.variant = _variant(tournament, given.pop("variant"))
    if "name" in given and not given["name"]:
        raise Invalid.at("name", detail="Give it a name.")
    if given.get("format", tournament.format) == Format.KNOCKOUT:
        if given.get("cut"):
            raise Invalid.at("cut", detail="Only a mixer or a Swiss has a cut. Leave it out.")
        given |= {"rounds": None, "cut": None}
    elif given.get("rounds") is None:
        given["rounds"] = tournament.rounds or USUAL_ROUNDS
    set_checked(tournament, given, SETTINGS)
    if tournament.advance > (most := tournament.table_size // 2):
        raise Invalid.at("advance", detail=f"At most half of a table goes on, which is {most}.")
    if tournament.points != sorted(tournament.points, reverse=True):
        detail = "Put first place first: no place earns more than the one above."
        raise Invalid.at("points", detail=detail)
    if tournament.starts_at and tournament.starts_at.year not in YEARS:
        raise Invalid.at("starts_at", detail=f"Keep to the years {YEARS[0]} to {YEARS[-1]}.")


def _variant(tournament: Tournament, given: Variant | str | None) -> Variant:
    slug = given.slug if isinstance(given, Variant) else given
    if tournament.variant_id and tournament.variant.slug == slug:
        return tournament.variant
    offered = {variant.slug: variant for variant in variants_for(tournament.league)}
    if slug not in offered:
        choice = f"Give one of {', '.join(offered)}." if offered else "This league allows none."
        raise Invalid.at("variant", detail=f"A tournament plays a variant of Threes. {choice}")
    return offered[slug]


def _check_may_change(progress: Progress, changed: list[str], edited: Tournament) -> None:
    if set(changed) - {"name"}:
        check_not_over(progress.tournament)
    fixed = {"format", "counts"} if progress.started else set()
    if progress.knockout:
        fixed |= {"table_size", "rounds", "advance", "cut"}
    if refused := [name for name in changed if name in fixed]:
        what = refused[0].replace("_", " ")
        raise TournamentConflict(f'"{what}" cannot change once the rounds have been started.')
    if (edited.rounds or 0) < (played := len(progress.before_the_cut)):
        raise Invalid.at("rounds", detail=f"{played} have been started. Give that many or more.")
