"""Correcting a league's match: amending, voiding, restoring, counting or abandoning it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, datetime
from uuid import UUID

from django.db.models import Q

from games import followers
from games.leagues.access import Actor
from games.leagues.changes import LockedLeague, changing, checked_reason
from games.leagues.result_seats import places_in, results_in, seated_in
from games.leagues.results import Amended, NewResult, record
from games.matches import voiding, weekly_caps
from games.matches.early_ends import call_off
from games.matches.paper_results import SeatResult
from games.matches.problems import NotOver
from games.matches.voiding import NothingToChange, Replaced, was_imported
from games.matches.weekly_caps import CAPPED, Diary, has_caps
from games.models import Correction, League, Match, Variant
from players.core.problems import Conflict, Invalid

Kind = Correction.Kind


class NotCountable(Conflict):
    code = "not_countable"


def amend(
    match: Match,
    seats: Sequence[SeatResult],
    reason: str,
    by: Actor,
    played_at: datetime | date | None = None,
    *,
    variant: Variant | None = None,
    friendly: bool | None = None,
) -> Match:
    """Void it, and record the result that replaces it. What is not given stays as it was.

    Its own date alone keeps its time. If it leaves room under a cap, what it kept out counts.
    """
    with changing(_league_id_of(match), by) as edit:
        reason, old = checked_reason(reason, required=True), _finished(match)
        if old.voided:
            voiding.check_not_replaced(old)
            raise NothingToChange("This match is voided. Restore it first, or record a new result.")
        variant, friendly = variant or old.variant, old.friendly if friendly is None else friendly
        if old.tournament_id and (variant, friendly) != (old.variant, old.friendly):
            at = "variant" if variant != old.variant else "ranked"
            raise Invalid.at(at, detail="Its tournament decides that. Leave it as it is.")
        league, was_at = _league_and_time_of(old)
        voiding.make_way_for_amendment(old)
        line = [old, *voiding.earlier_than(old)]
        seated, players = seated_in(line)
        result = NewResult(
            variant,
            seats if old.dice == Match.Dice.REPORTED else _with_totals_rolled(seats, old),
            was_at if played_at in (None, was_at.astimezone(league.zone).date()) else played_at,
            friendly,
            old.reference,
            old.table,
            replaces=old.id,
            amends=Amended(old, seated, players, has_caps(league) and was_imported(line)),
        )
        edit.log(Kind.AMEND, reason, match=old)
        void_all(edit, [old.id], old.tournament_id)
        new = record(league, [result], by)[0].match
        new.league = league
        same_players = players == {seat.member.player_id for seat in seats}
        if has_caps(league) and not (same_players and new.ranked and new.played_at == was_at):
            count_all(edit, _pushed_over_cap(old))
    match.voided, match.replaced_by = True, new
    return new


def _with_totals_rolled(seats: Sequence[SeatResult], played: Match) -> list[SeatResult]:
    """Whoever is given no total keeps what their dice came to."""
    rolled = {each.member.id: each for each in results_in(played)}
    return [
        replace(rolled[seat.member.id], place=seat.place)
        if seat.total is None and seat.member.id in rolled
        else seat
        for seat in seats
    ]


def void(match: Match, reason: str, by: Actor, count_freed: bool = False) -> Correction:
    """The room that it leaves under a cap is kept for the right result, unless `count_freed`."""
    with changing(_league_id_of(match), by) as edit:
        reason, found = checked_reason(reason, required=True), _finished(match)
        if found.voided:
            raise NothingToChange("This match is already voided.")
        followers.check_may_take_back(match.id)
        logged = edit.log(Kind.VOID, reason, match=match)
        void_all(edit, [match.id], found.tournament_id)
        if count_freed:
            count_all(edit, _pushed_over_cap(found))
    match.voided = True
    return logged


def void_all(edit: LockedLeague, ids: Collection[UUID], tournament_id: UUID | None = None) -> None:
    """Results that stand. The caller has logged why."""
    voiding.void_many(ids)
    edit.announce("voided", list(ids), tournament_id)


def restore(match: Match, reason: str, by: Actor) -> Correction:
    """If its room under a cap has been taken since, it stands again but does not count."""
    with changing(_league_id_of(match), by) as edit:
        reason, found = checked_reason(reason, required=True), _finished(match)
        if not found.voided:
            raise NothingToChange("This match is not voided.")
        voiding.check_not_replaced(found)
        followers.check_may_restore(match.id)
        league, at = _league_and_time_of(found)
        places, since = places_in(found), _voided_at(found)
        diary, why_not = Diary(league, [at], places), found.unranked_reason
        if not found.tournament_id:
            twins = league.matches.filter(id__in=[twin.id for twin in diary.alike(at, places)])
            if any(_stands_in_place_of(twin, found, since) for twin in twins):
                raise Replaced(
                    "The same result has been entered or restored since this one was voided, so it "
                    "would count twice. If they did play twice, record it as a new result."
                )
            if found.ranked and has_caps(league) and _has_lost_its_room(found, diary, since):
                why_not = diary.cap_reached(at, places.keys())
        voiding.put_back([match.id], why_not)
        note = "" if why_not == found.unranked_reason else f"It does not count. {why_not}"
        logged = edit.log(Kind.RESTORE, reason, note, match=match)
        edit.announce("restored", [match.id], found.tournament_id)
    match.voided, match.ranked, match.unranked_reason = False, not why_not, why_not
    return logged


def _stands_in_place_of(twin: Match, match: Match, voided_at: datetime) -> bool:
    """Whether one of the two was entered from paper while the other was voided."""
    if twin.moved_at > voided_at:
        return twin.dice == Match.Dice.REPORTED
    is_back = twin.corrections.filter(kind=Kind.RESTORE, at__gt=voided_at).exists()
    return is_back and match.dice == Match.Dice.REPORTED and _voided_at(twin) < match.moved_at


def _voided_at(match: Match) -> datetime:
    """Release 1.0 kept no changes, and voiding an import logs no match by itself."""
    league, _ = _league_and_time_of(match)
    told = league.changes.filter(match=match, type="voided").values_list("at", flat=True)
    logged = match.corrections.filter(kind=Kind.VOID).values_list("at", flat=True)
    return told.order_by("-number").first() or logged.first() or match.moved_at


def _has_lost_its_room(match: Match, diary: Diary, voided_at: datetime) -> bool:
    """Whether another may have come to count meanwhile. If not, restoring only undoes the void."""
    league, at = _league_and_time_of(match)
    counted = [each.id for each in diary.week_of(at) if each.uses_cap]
    put_back = Q(corrections__at__gt=voided_at, corrections__kind__in=[Kind.COUNT, Kind.RESTORE])
    since = Match.objects.filter(Q(moved_at__gt=voided_at) | put_back, id__in=counted)
    merges = league.corrections.filter(kind=Kind.MERGE, at__gt=voided_at)
    may_have = since.exists() or (match.created_at >= league.caps_set_at and merges.exists())
    return may_have and not was_imported([match, *voiding.earlier_than(match)])


def pushed_over_cap(match: Match) -> list[Match]:
    """Those that a weekly cap kept out, and that have room once this one is voided."""
    freed = Match.objects.filter(id__in=_pushed_over_cap(match))
    return list(freed.order_by("played_at", "created_at"))


def _pushed_over_cap(match: Match) -> list[UUID]:
    if match.tournament_id or not (match.ranked and match.league and match.played_at):
        return []
    players = places_in(match).keys()
    return weekly_caps.room_left_by(match.league, match.played_at, players, gone=match.id)


def count_match(match: Match, by: Actor, reason: str = "") -> None:
    """Count a result that a cap kept out, if its week has room for it today."""
    with changing(_league_id_of(match), by) as edit:
        found = Match.objects.counted().filter(id=match.id).select_related("league").first()
        if found is None or CAPPED not in found.unranked_reason:
            raise NotCountable("Only a result that a weekly cap kept out can be counted later.")
        (league, at), players = _league_and_time_of(found), places_in(found).keys()
        if why_not := Diary(league, [at], players).cap_reached(at, players):
            raise NotCountable(f"{why_not} Void another of that week's matches first.")
        count_all(edit, [match.id], reason)
    match.ranked, match.unranked_reason = True, ""


def count_all(edit: LockedLeague, ids: Sequence[UUID], reason: str = "") -> None:
    """Results that a cap kept out, and for which the caller has found room."""
    if ids:
        voiding.put_back(ids)
        for id in ids:
            edit.log(Kind.COUNT, reason, "A weekly cap had kept it out.", match=Match(id=id))
        edit.announce("restored", ids)


def abandon(match: Match, by: Actor) -> None:
    """End an unfinished match with no result."""
    with changing(_league_id_of(match), by):
        call_off(match.id)
    match.refresh_from_db()


def _finished(match: Match) -> Match:
    """As it is now that the league is locked."""
    found = Match.objects.select_related("league", "variant", "table__round").get(id=match.id)
    if found.status != Match.Status.FINISHED:
        raise NotOver(f"This match is {found.status}, so it has no result to correct.")
    return found


def _league_id_of(match: Match) -> int:
    if match.league_id is None:
        raise Invalid.at("match", detail="Only a league's match is corrected.")
    return match.league_id


def _league_and_time_of(match: Match) -> tuple[League, datetime]:
    assert match.league
    return match.league, match.played_at or match.created_at
