"""Recording, amending, voiding and restoring a league's results."""

import hashlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from uuid import UUID

from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone

from games import followers
from games.leagues.access import Actor, Power
from games.leagues.changes import changing, checked_reason
from games.matches.early_ends import call_off
from games.matches.paper_results import (
    EARLIEST,
    SeatResult,
    report_replacement,
    report_result,
    seat_fault,
)
from games.matches.voiding import (
    NothingToChange,
    check_not_replaced,
    make_way_for_amendment,
    set_voided,
)
from games.matches.weekly_caps import freed_by, rank_capped
from games.models import Correction, Entrant, Event, League, Match, Membership, Table, Variant
from games.models.match import LONGEST_REFERENCE
from players.core.problems import Invalid
from players.names import is_plain_text


@dataclass(frozen=True)
class Recorded:
    match: Match
    #: False if the same result came with the same key before.
    is_new: bool


def record_result(
    league: League,
    variant: Variant,
    results: Sequence[SeatResult],
    by: Actor,
    *,
    played_at: datetime | date | None = None,
    ranked: bool = True,
    reference: str = "",
    key: str = "",
    table: Table | None = None,
    if_new: Callable[[], None] = lambda: None,
) -> Recorded:
    """`key` is a form's own. A token that records a result is its host.

    `table` and `if_new`, which may refuse any but a repeat, are for `record_table_result`.
    """
    with changing(league.id, by, Power.KEEP_SCORE) as edit:
        if len(reference) > LONGEST_REFERENCE or not is_plain_text(reference):
            detail = f"Give up to {LONGEST_REFERENCE} plain characters."
            raise Invalid.at("reference", detail=detail)
        seats = [(each.member.id, each.place, each.total, each.turns) for each in results]
        content = (league.id, variant.id, seats, str(played_at), ranked, reference)
        match_id = _id_made_from(key, *content, *([table.id] if table else [])) if key else None
        if match_id and (earlier := league.matches.filter(id=match_id).first()):
            return Recorded(earlier, is_new=False)
        if_new()
        results = checked_results(league, results)
        change = report_result(
            league,
            variant,
            in_the_draws_order(table, results) if table else results,
            time_of_play(league, played_at),
            friendly=not ranked,
            reference=reference,
            host_id=edit.actor.player_id,
            match_id=match_id,
            table=table,
        )
        return Recorded(Match.objects.get(id=change.after.match.id), is_new=True)


def checked_results(
    league: League, results: Sequence[SeatResult], seated_before: Collection[UUID] = ()
) -> list[SeatResult]:
    """With places normalised. Only those `seated_before` may be suspended or erased."""
    seatable = Q(id__in=league.memberships.seatable()) | Q(player__in=seated_before)
    allowed = league.memberships.filter(seatable).in_bulk([each.member.id for each in results])
    seen = set()
    for number, each in enumerate(results):
        if each.member.id not in allowed:
            raise Invalid.at("results", number, "player", detail="Give an active member.")
        if each.member.id in seen:
            detail = f"{each.member} is in this result already."
            raise Invalid.at("results", number, "player", detail=detail)
        if each.place < 1:
            raise Invalid.at("results", number, "place", detail="Places count from 1.")
        seen.add(each.member.id)
    places = normalised_places([each.place for each in results])
    return [replace(each, place=place) for each, place in zip(results, places, strict=True)]


def in_the_draws_order(
    table: Table, results: Sequence[SeatResult], absent_too: bool = False
) -> list[SeatResult]:
    """With `absent_too`, anyone in it who was marked absent is marked present."""
    entrant_of = dict(Entrant.objects.filter(id__in=table.entrant_ids).values_list("player", "id"))
    seated = table.entrant_ids if absent_too else table.present_ids
    for number, each in enumerate(results):
        if entrant_of.get(each.member.player_id) not in seated:
            detail = f"{each.member} is not at this table."
            raise Invalid.at("results", number, "player", detail=detail)
        if fault := seat_fault(each.total, each.turns):
            raise Invalid.at("results", number, fault[0], detail=fault[1])
    placed = {entrant_of[each.member.player_id]: each for each in results}
    if placed.keys() & table.absent_ids:
        table.absent_ids = [each for each in table.absent_ids if each not in placed]
        table.save(update_fields=["absent_ids"])
    return [placed[each] for each in seated if each in placed]


def normalised_places(places: Sequence[int]) -> list[int]:
    """Only the order matters, so 1, 2, 2, 3 is taken as 1, 2, 2, 4."""
    return [1 + sum(other < place for other in places) for place in places]


def time_of_play(league: League, given: datetime | date | None) -> datetime:
    """With no time given, a day's results follow one another in the order of entry."""
    now, zone = timezone.now(), league.zone
    today = now.astimezone(zone).date()
    if isinstance(given, datetime):
        return given if given.tzinfo else given.replace(tzinfo=zone)
    if given is None or given == today:
        return now
    if given > today:
        raise Invalid.at("played_at", detail="That day has not come yet.")
    if given <= EARLIEST.date():
        raise Invalid.at("played_at", detail=f"Give a day after {EARLIEST.year}.")
    noon, end = datetime.combine(given, time(12), zone), datetime.combine(given, time.max, zone)
    same_day = league.matches.filter(played_at__range=(noon, end))
    latest: datetime | None = same_day.aggregate(at=Max("played_at"))["at"]
    return min(latest + timedelta(seconds=1), end) if latest else noon


def twins_of(match: Match) -> QuerySet[Match]:
    """The other results that stand on its day, with the same players in the same places."""
    if not (match.league and match.played_at):
        return Match.objects.none()
    zone = match.league.zone
    midnight = datetime.combine(match.played_at.astimezone(zone).date(), time(), zone)
    day = Q(played_at__gte=midnight, played_at__lt=midnight + timedelta(days=1))
    others = Match.objects.counted().filter(day, league=match.league).exclude(id=match.id)
    seats = [Q(seats__player=seat.player_id, seats__place=seat.place) for seat in match.seats.all()]
    alike = Count("seats", filter=Q(*seats, _connector=Q.OR))
    twins = others.alias(size=Count("seats"), alike=alike).filter(size=len(seats), alike=len(seats))
    return Match.objects.filter(id__in=twins.values("id")).order_by("played_at", "created_at")


def results_in(match: Match) -> list[SeatResult]:
    """A finished match's members and places, by seat, with any totals that were reported."""
    reported = Event.objects.filter(match=match, type="reported").values_list("data", flat=True)
    data = reported.first() or {}
    totals, turns = dict(enumerate(data.get("totals", ()))), dict(enumerate(data.get("turns", ())))
    seats = match.seats.order_by("number")
    seated = Membership.objects.filter(league=match.league_id, player__in=seats.values("player"))
    members = {member.player_id: member for member in seated.select_related("player")}
    return [
        SeatResult(members[s.player_id], s.place, totals.get(s.number), turns.get(s.number, 1))
        for s in seats
        if s.place and s.player_id in members
    ]


def _id_made_from(*parts: object) -> UUID:
    return UUID(bytes=hashlib.sha256(ascii(parts).encode()).digest()[:16], version=4)


Kind = Correction.Kind


def void(match: Match, reason: str, by: Actor) -> Correction:
    return _correct(match, Kind.VOID, reason, by)


def restore(match: Match, reason: str, by: Actor) -> Correction:
    return _correct(match, Kind.RESTORE, reason, by)


def amend(
    match: Match,
    results: Sequence[SeatResult],
    reason: str,
    by: Actor,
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


def count_match(match: Match, by: Actor, reason: str = "") -> Correction:
    league_id = _league_of(match).id
    with changing(league_id, by) as edit:
        rank_capped(match.id, League.objects.get(id=league_id))
        logged = edit.log(Kind.COUNT, reason, "A weekly cap had kept it out.", match=match)
        edit.announce("restored", [match.id])
    match.refresh_from_db()
    return logged


def abandon(match: Match, by: Actor) -> None:
    """End an unfinished match with no result."""
    with changing(_league_of(match).id, by):
        call_off(match.id)
    match.refresh_from_db()


def _correct(match: Match, kind: Correction.Kind, reason: str, by: Actor) -> Correction:
    voided = kind == Kind.VOID
    with changing(_league_of(match).id, by) as edit:
        reason = checked_reason(reason, required=True)
        if voided:
            followers.check_may_take_back(match.id)
        else:
            followers.check_may_restore(match.id)
        set_voided(match.id, voided)
        logged = edit.log(kind, reason, match=match)
        edit.announce("voided" if voided else "restored", [match.id], match.tournament_id)
    match.voided = voided
    return logged


def _league_of(match: Match) -> League:
    if match.league is None:
        raise Invalid.at("match", detail="Only a league's match is corrected.")
    return match.league
