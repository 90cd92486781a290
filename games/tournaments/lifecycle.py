"""Making a tournament, changing its settings, ending it early, and reopening it."""

from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from games.leagues.access import Actor
from games.leagues.changes import changing
from games.leagues.seasons import season_on
from games.leagues.validation import set_checked
from games.matches.league_terms import variants_of
from games.models import Correction, League, Tournament, Variant
from games.models.season import YEARS, usual_points
from games.rules.registry import RANKED_GAMES
from games.tournaments.changes import (
    announce,
    changing_tournament,
    check_not_over,
    discard_draft,
    publish,
    status_of,
)
from games.tournaments.entrants import withdraw_the_unseatable
from games.tournaments.problems import TournamentConflict
from games.tournaments.progress import Progress
from players.core.problems import Invalid, LimitReached

Format, Status = Tournament.Format, Tournament.Status

USUAL_ROUNDS = 3
MOST_UNFINISHED = 200
#: The settings that a draw is made from.
OF_THE_DRAW = ("format", "table_size", "rounds", "advance", "cut", "points")
SETTINGS = ("name", "variant", *OF_THE_DRAW, "counts", "walkovers_count", "starts_at")
#: The settings that the league's calendar shows.
IN_THE_CALENDAR = ("name", "variant", "format", "starts_at")


def variants_for(league: League) -> QuerySet[Variant]:
    return variants_of(league).filter(game__in=RANKED_GAMES)


def last_settings(league: League) -> dict[str, Any]:
    """For tonight: those of the last night that was played, or else of the last that was made.

    A knockout is taken for an occasion, and passed over, unless the one before it was one too.
    Fixtures are always passed over.
    """
    kept, today = league.tournaments.exclude(status=Status.CANCELLED), timezone.now()
    kept = kept.exclude(drawn__closes_at__isnull=False)
    latest = list(kept.order_by(F("started_at").desc(nulls_last=True), "-created_at")[:2])
    if [each.format for each in latest] != [Format.KNOCKOUT] * 2:
        latest = [each for each in latest if each.format != Format.KNOCKOUT]
    last = latest[0] if latest else Tournament(rounds=USUAL_ROUNDS)
    settings = {name: getattr(last, name) for name in (*OF_THE_DRAW, "counts", "walkovers_count")}
    if last._state.adding or last.points == seasons_points(league, last.created_at):
        settings["points"] = seasons_points(league, today)
    offered = variants_for(league)
    usual = offered.filter(id=last.variant_id or 0).first() or offered.filter(slug="threes").first()
    name = name_for_night(league, today)
    return {**settings, "name": name, "variant": usual or offered.first(), "starts_at": None}


def name_for_night(league: League, moment: datetime) -> str:
    day = moment.astimezone(league.zone)
    return f"{day:%A} {day.day} {day:%B %Y}"


def create_tournament(league: League, by: Actor, **settings: Any) -> Tournament:
    return _create(Tournament(league=league), by, {"name": "", "variant": "", **settings})


def create_like_the_last(league: League, by: Actor, **changes: Any) -> Tournament:
    """With `last_settings`, changed by the same rules as those of one that is edited."""
    usual = last_settings(league)
    like_it = Tournament(league=league, **{n: v for n, v in usual.items() if n != "variant"})
    return _create(like_it, by, usual | changes)


def _create(tournament: Tournament, by: Actor, settings: dict[str, Any]) -> Tournament:
    league = tournament.league
    with changing(league.id, by):
        _check_room_for_another(league)
        _set(tournament, settings)
        if settings.get("points") is None:
            tournament.points = seasons_points(league, tournament.starts_at or timezone.now())
        tournament.save(force_insert=True)
        announce(tournament)
    return tournament


def edit_tournament(tournament: Tournament, by: Actor, **settings: Any) -> Tournament:
    with changing_tournament(tournament, by):
        edited = Tournament.objects.get(id=tournament.id)
        _set(edited, settings)
        changed = [name for name in SETTINGS if getattr(edited, name) != getattr(tournament, name)]
        _check_may_change(Progress.of(tournament), changed, edited)
        if changed:
            edited.save()
            if set(changed) & set(IN_THE_CALENDAR):
                revise_in_the_calendar(tournament)
            if set(changed) & set(OF_THE_DRAW):
                discard_draft(tournament, "the settings were changed")
            publish(tournament)
    return tournament


def finish(tournament: Tournament, by: Actor) -> None:
    """With the standings as they are. A match that is under way is played out, and counts."""
    with changing_tournament(tournament, by) as log:
        check_not_over(tournament)
        # One that was reopened may have nothing left to play, and so is not cut short.
        is_early = status_of(Progress.of(tournament)) != Status.FINISHED
        if is_early:
            log(Correction.Kind.END_NIGHT, "finished")
        _set_status(tournament, Status.FINISHED, ended_early=is_early)


def cancel(tournament: Tournament, by: Actor) -> None:
    """It has no winner. Its results stay in the league unless they are voided."""
    with changing_tournament(tournament, by) as log:
        check_not_over(tournament)
        log(Correction.Kind.END_NIGHT, "cancelled")
        revise_in_the_calendar(tournament)
        _set_status(tournament, Status.CANCELLED, ended_early=True)


def reopen(tournament: Tournament, by: Actor) -> None:
    """Take back its end. With nothing left to play, it runs until a result or `finish`."""
    with changing_tournament(tournament, by) as log:
        if not tournament.is_over:
            raise TournamentConflict("This tournament has not ended, so it needs no reopening.")
        _check_room_for_another(tournament.league)
        log(Correction.Kind.REOPEN_NIGHT, "")
        if tournament.status == Status.CANCELLED:
            revise_in_the_calendar(tournament)
        _set_status(tournament, Status.RUNNING, ended_early=False)
        withdraw_the_unseatable(tournament.league_id)
        tournament.refresh_from_db()


def _set_status(tournament: Tournament, status: str, ended_early: bool) -> None:
    Tournament.objects.filter(id=tournament.id).update(
        status=status, ended_early=ended_early, held_open=status == Status.RUNNING
    )
    publish(tournament)


def revise_in_the_calendar(tournament: Tournament) -> None:
    """A calendar keeps its own copy of a night until it sees a higher sequence."""
    Tournament.objects.filter(id=tournament.id).update(
        calendar_sequence=F("calendar_sequence") + 1, calendar_changed_at=timezone.now()
    )


def _check_room_for_another(league: League) -> None:
    if league.tournaments.unfinished().count() >= MOST_UNFINISHED:
        raise LimitReached(
            f"A league has at most {MOST_UNFINISHED} unfinished tournaments. Cancel one first."
        )


def seasons_points(league: League, moment: datetime) -> list[int]:
    season = season_on(league, moment)
    return season.points if season else usual_points()


def _set(tournament: Tournament, settings: dict[str, Any]) -> None:
    given = {n: v for n, v in settings.items() if v is not None or n not in ("points", "advance")}
    if "variant" in given:
        tournament.variant = _variant(tournament, given.pop("variant"))
    if "name" in given and not given["name"]:
        raise Invalid.at("name", detail="Give it a name.")
    if given.get("format", tournament.format) == Format.KNOCKOUT:
        # A cut that it had as a mixer or a Swiss goes with that format.
        if given.get("cut") not in (None, tournament.cut):
            raise Invalid.at("cut", detail="Only a mixer or a Swiss has a cut. Leave it out.")
        given |= {"rounds": None, "cut": None}
    elif given.get("rounds") is None:
        given["rounds"] = tournament.rounds or USUAL_ROUNDS
    if given.get("starts_at") and given["starts_at"].year not in YEARS:
        raise Invalid.at("starts_at", detail=f"Keep to the years {YEARS[0]} to {YEARS[-1]}.")
    if given.get("starts_at") and _is_called_after_its_day(tournament, given):
        given["name"] = name_for_night(tournament.league, given["starts_at"])
    set_checked(tournament, given, SETTINGS)
    if tournament.advance > (most := tournament.table_size // 2):
        raise Invalid.at("advance", detail=f"At most half of a table goes on, which is {most}.")
    if tournament.points != sorted(tournament.points, reverse=True):
        detail = "Put first place first: no place earns more than the one above."
        raise Invalid.at("points", detail=detail)


def _is_called_after_its_day(tournament: Tournament, given: dict[str, Any]) -> bool:
    """Such a name follows the night to another day, unless it is given a new one too."""
    its_day = name_for_night(tournament.league, tournament.starts_at or tournament.created_at)
    return given.get("name", tournament.name) == tournament.name == its_day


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
