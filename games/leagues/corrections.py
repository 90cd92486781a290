"""Correcting a league's matches: voiding, restoring, amending, counting and abandoning them."""

from collections.abc import Sequence
from datetime import date, datetime

from django.conf import settings
from django.db.models import Model
from django.utils.module_loading import import_string

from games.leagues.changes import LeagueEdit, changing, checked_reason
from games.leagues.permissions import By, actor_of
from games.leagues.recording import checked_results, in_the_draws_order, time_of_play
from games.models import Correction, League, Match
from games.play.ending import call_off
from games.play.paper_results import SeatResult, report_replacement
from games.play.voiding import (
    NothingToChange,
    check_not_replaced,
    make_way_for_amendment,
    set_voided,
)
from games.play.weekly_caps import freed_by, rank_capped
from players.core.problems import Invalid

Kind = Correction.Kind


def void(match: Match, reason: str, by: By) -> Correction:
    return _correct(match, Kind.VOID, reason, by)


def restore(match: Match, reason: str, by: By) -> Correction:
    return _correct(match, Kind.RESTORE, reason, by)


def amend(
    match: Match,
    results: Sequence[SeatResult],
    reason: str,
    by: By,
    played_at: datetime | date | None = None,
) -> Match:
    """Void it, and record the result that replaces it. Its own date alone keeps its time."""
    league = _league_of(match)
    with changing(league.id, by) as edit:
        reason = checked_reason(reason, required=True)
        old = Match.objects.get(id=match.id)
        if old.voided:
            check_not_replaced(old)
            raise NothingToChange("This match is voided. Restore it first, or record a new result.")
        set_voided(old.id, True)
        make_way_for_amendment(old)
        edit.log(Kind.AMEND, reason, match=old)
        edit.announce("voided", [old.id], old.tournament_id)
        seated = list(old.seats.values_list("player", flat=True))
        same_day = old.played_at and old.played_at.astimezone(league.zone).date()
        when = None if played_at in (None, same_day) else time_of_play(league, played_at)
        results = checked_results(league, results, seated)
        if old.table:
            results = in_the_draws_order(old.table, results, absent_too=True)
        new = report_replacement(old, results, when, edit.actor.player_id).after.match
    match.refresh_from_db()
    return Match.objects.get(id=new.id)


def pushed_over_cap(match: Match) -> list[Match]:
    """Those that a weekly cap kept out, and that have room once this one is voided."""
    return freed_by(match)


def count_match(match: Match, by: By, reason: str = "") -> Correction:
    league_id = _league_of(match).id
    with changing(league_id, by) as edit:
        rank_capped(match.id, League.objects.get(id=league_id))
        logged = edit.log(Kind.COUNT, reason, "A weekly cap had kept it out.", match=match)
        edit.announce("restored", [match.id])
    match.refresh_from_db()
    return logged


def abandon(match: Match, by: By) -> None:
    """End an unfinished match with no result."""
    with changing(_league_of(match).id, by):
        call_off(match.id)
    match.refresh_from_db()


def log(
    league_id: int, kind: Correction.Kind, by: By, reason: str = "", **about: Model | None
) -> Correction:
    """A line in the log by itself, for something that was done outside these services."""
    return LeagueEdit(league_id, actor_of(by)).log(kind, reason, "", **about)


def _correct(match: Match, kind: Correction.Kind, reason: str, by: By) -> Correction:
    voided = kind == Kind.VOID
    with changing(_league_of(match).id, by) as edit:
        reason = checked_reason(reason, required=True)
        for check in settings.VOID_CHECKS if voided else settings.RESTORE_CHECKS:
            import_string(check)(match.id)
        set_voided(match.id, voided)
        logged = edit.log(kind, reason, match=match)
        edit.announce("voided" if voided else "restored", [match.id], match.tournament_id)
    match.voided = voided
    return logged


def _league_of(match: Match) -> League:
    if match.league is None:
        raise Invalid.at("match", detail="Only a league's match is corrected.")
    return match.league
