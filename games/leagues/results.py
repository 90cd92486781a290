"""The one way in for a result: `record`, and `amend`, `void` and `restore` to correct one.

Each checks, writes, and tells the league. The standings follow from what is told: see
`standings/cache.py`.
"""

import hashlib
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import groupby
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from games import followers
from games.leagues.access import Actor, Power, check_may
from games.leagues.changes import LockedLeague, changing, checked_reason, lock_after_writing
from games.leagues.result_seats import Members, Seated, checked_seats, results_in, seated_in
from games.matches import voiding, weekly_caps
from games.matches.early_ends import call_off
from games.matches.league_terms import check_variant
from games.matches.paper_results import (
    EARLIEST,
    PaperMatch,
    SeatResult,
    check_foreign_keys,
    date_fault,
    write_matches,
)
from games.matches.problems import NotOver
from games.matches.store import notices
from games.matches.voiding import NothingToChange, Replaced, was_imported
from games.matches.weekly_caps import CAPPED, Diary, Entry, has_caps
from games.models import Correction, League, Match, Table, Variant
from games.models.match import LONGEST_REFERENCE
from players.core.problems import Busy, Conflict, Invalid
from players.names import is_plain_text

Kind = Correction.Kind
BATCH = 1000
FRIENDLY = "It is a friendly."


class NotCountable(Conflict):
    code = "not_countable"


@dataclass(frozen=True)
class Amended:
    """The match that a new result corrects."""

    match: Match
    #: Whoever sat in it, or in a match that it amends.
    seated: Seated
    players: frozenset[UUID]
    is_imported: bool


@dataclass(frozen=True, slots=True)
class NewResult:
    variant: Variant
    seats: Sequence[SeatResult]
    #: With only a day, it follows that day's other results. With nothing, it is now.
    played_at: datetime | date | None = None
    friendly: bool = False
    reference: str = ""
    #: `games.tournaments.table_results` has found it free.
    table: Table | None = None
    #: A form's own. The same result with the same key is recorded once.
    key: str = ""
    #: For an import: that it arrives voided, and the voided copy whose place it takes.
    voided: bool = False
    replaces: UUID | None = None
    amends: Amended | None = None
    id: UUID = field(default_factory=uuid4)


@dataclass(frozen=True)
class Importing:
    """History: any past member may sit, any variant may be played, and no cap holds it back."""

    #: Is told how many matches are written, and of how many.
    on_progress: Callable[[int, int], object] = lambda done, of: None
    #: The caller has added members, which the league hears of before their results.
    brings_members: bool = False


@dataclass(frozen=True)
class Recorded:
    id: UUID
    #: False if the same result came with the same key before.
    is_new: bool = True
    alike: Sequence[Entry] = ()

    @property
    def twins(self) -> list[UUID]:
        """That day's other results with the same players in the same places."""
        return [entry.id for entry in self.alike if entry.id != self.id]

    @cached_property
    def match(self) -> Match:
        return Match.objects.get(id=self.id)


def record(
    league: League, results: Sequence[NewResult], by: Actor, importing: Importing | None = None
) -> list[Recorded]:
    """All of them, or none. A token that records a result is its host.

    The last move of each of the league's matches waits for the league's lock. So an import takes
    it only once its rows are written, and is refused as `Busy` if a member changed meanwhile.
    """
    power = Power.MANAGE if importing else Power.KEEP_SCORE
    with _unlocked(league, by) if importing else changing(league.id, by, power):
        # Check.
        league = League.objects.get(id=league.id)
        recorded = [repeat_of(league, each) for each in results]
        new = [each for each, repeat in zip(results, recorded, strict=True) if not repeat]
        members = Members.of(league, [seat for each in new for seat in each.seats], bool(importing))
        matches = [_checked(league, each, members, by) for each in new]
        # No cap holds back history, and the importer has paired off the twins.
        judged = [Recorded(m.id) for m in matches] if importing else _judged(league, new, matches)

        # Write.
        progress = (importing or Importing()).on_progress
        for done in range(0, len(matches), BATCH):
            progress(done, len(matches))
            write_matches(league.id, matches[done : done + BATCH])
        if importing:
            check_foreign_keys()
            progress(len(matches), len(matches))
            lock_after_writing(league.id)
            standing = league.matches.filter(id__in={each.replaces for each in new}, voided=False)
            if members.has_changed() or standing.exists():
                raise Busy("The league changed while these results were written. Try again.")

        # Tell.
        with changing(league.id, by, power) as edit:
            if importing and importing.brings_members:
                edit.announce("members")
            for night, group in groupby(matches, lambda each: each.columns["tournament_id"]):
                edit.announce("result", [match.id for match in group], night)
            if voided := [match.id for match in matches if match.columns["voided"]]:
                edit.announce("voided", voided)
        for match in () if importing else matches:
            notices.announce(match.id, [by.player_id, *(seat.player_id for seat in match.seats)])
    in_turn = iter(judged)
    return [repeat or next(in_turn) for repeat in recorded]


def preview(league: League, result: NewResult) -> PaperMatch:
    """The match that `record` would write. It writes nothing, and refuses what `record` would."""
    return _checked(league, result, Members.of(league, result.seats, False), Actor())


def repeat_of(league: League, result: NewResult) -> Recorded | None:
    if result.key and (id := _id_of(league, result)) and league.matches.filter(id=id).exists():
        return Recorded(id, is_new=False)
    return None


def _unlocked(league: League, by: Actor) -> AbstractContextManager[Any]:
    check_may(by, Power.MANAGE, league.id)
    return transaction.atomic()


def _id_of(league: League, result: NewResult) -> UUID:
    if not result.key:
        return result.id
    seats = [(each.member.id, each.place, each.total, each.turns) for each in result.seats]
    where = league.id, result.variant.id, result.table and result.table.id
    content = result.key, where, seats, str(result.played_at), result.friendly, result.reference
    return UUID(bytes=hashlib.sha256(ascii(content).encode()).digest()[:16], version=4)


def _checked(league: League, result: NewResult, members: Members, by: Actor) -> PaperMatch:
    variant, table, amends = result.variant, result.table, result.amends
    if len(result.reference) > LONGEST_REFERENCE or not is_plain_text(result.reference):
        raise Invalid.at("reference", detail=f"Give up to {LONGEST_REFERENCE} plain characters.")
    keeps_rules = amends and amends.match.variant_id == variant.id
    if not keeps_rules and not (members.is_historic and variant.league_id in (None, league.id)):
        check_variant(league, variant)
    seats = checked_seats(variant, result.seats, members, table, amends.seated if amends else None)
    columns: dict[str, Any] = {
        "host_id": by.player_id,
        "reference": result.reference,
        "friendly": result.friendly,
        "ranked": not result.friendly,
        "unranked_reason": FRIENDLY if result.friendly else "",
        "voided": result.voided,
        "replaces_id": result.replaces,
        "table_id": table and table.id,
        "tournament_id": table and table.round.tournament_id,
    }
    if amends:
        # `created_at` keeps its place among those that were played at one time.
        kept = ["created_at", "tournament_id", *(["rules", "format"] if keeps_rules else [])]
        columns |= {name: getattr(amends.match, name) for name in kept}
    played_at = _time_of_play(league, result.played_at)
    return PaperMatch(_id_of(league, result), variant, played_at, seats, columns)


def _time_of_play(league: League, given: datetime | date | None) -> datetime:
    """With no time given, a day's results follow one another from its noon."""
    zone = league.zone
    if isinstance(given, datetime):
        moment = given if given.tzinfo else given.replace(tzinfo=zone)
        if fault := date_fault(moment):
            raise Invalid.at("played_at", detail=fault)
        return moment
    today = timezone.localdate(timezone=zone)
    if given is None or given == today:
        return timezone.now()
    if given > today:
        raise Invalid.at("played_at", detail="That day has not come yet.")
    if given <= EARLIEST.date():
        raise Invalid.at("played_at", detail=f"Give a day after {EARLIEST.year}.")
    noon, end = datetime.combine(given, time(12), zone), datetime.combine(given, time.max, zone)
    same_day = league.matches.filter(played_at__range=(noon, end))
    latest: datetime | None = same_day.aggregate(at=Max("played_at"))["at"]
    return min(latest + timedelta(seconds=1), end) if latest else noon


def _judged(
    league: League, results: Sequence[NewResult], matches: Sequence[PaperMatch]
) -> list[Recorded]:
    """Say in each match whether it counts, and find its twins. Earlier ones use up the caps."""
    if not matches:
        return []
    players = {seat.player_id for each in matches for seat in each.seats}
    diary, judged = Diary(league, [match.played_at for match in matches], players), []
    for result, match in zip(results, matches, strict=True):
        at, places = match.played_at, {seat.player_id: seat.place for seat in match.seats}
        amends, is_free = result.amends, bool(match.columns["tournament_id"])
        if result.friendly:
            reason = FRIENDLY
        elif amends and _never_counts(amends.match):
            reason = amends.match.unranked_reason
        elif is_free or (amends and amends.is_imported):
            reason = ""
        else:
            reason = diary.cap_reached(at, places.keys(), _counted_already(diary, at, amends))
        match.columns.update(ranked=not reason, unranked_reason=reason)
        if not result.voided:
            diary.add(Entry(match.id, at, not (reason or is_free), reason, places))
        judged.append(Recorded(match.id, alike=diary.alike(at, places)))
    return judged


def _never_counts(match: Match) -> bool:
    """For how it was played, as with a bot, and not for a cap or for being a friendly."""
    return not (match.ranked or match.friendly or CAPPED in match.unranked_reason)


def _counted_already(diary: Diary, moment: datetime, amends: Amended | None) -> frozenset[UUID]:
    """Those whose match keeps its place in its week, even under a cap that is newer than it."""
    if amends and amends.match.ranked and (before := amends.match.played_at):
        return amends.players if diary.monday_of(before) == diary.monday_of(moment) else frozenset()
    return frozenset()


def twins_of(match: Match) -> list[UUID]:
    """The other results that stand on its day, with the same players in the same places."""
    if not (match.league and match.played_at):
        return []
    places = _places_in(match)
    alike = Diary(match.league, [match.played_at], places).alike(match.played_at, places)
    return Recorded(match.id, alike=alike).twins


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
        places, since = _places_in(found), _voided_at(found)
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
    players = _places_in(match).keys()
    return weekly_caps.room_left_by(match.league, match.played_at, players, gone=match.id)


def count_match(match: Match, by: Actor, reason: str = "") -> None:
    """Count a result that a cap kept out, if its week has room for it today."""
    with changing(_league_id_of(match), by) as edit:
        found = Match.objects.counted().filter(id=match.id).select_related("league").first()
        if found is None or CAPPED not in found.unranked_reason:
            raise NotCountable("Only a result that a weekly cap kept out can be counted later.")
        (league, at), players = _league_and_time_of(found), _places_in(found).keys()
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


def _places_in(match: Match) -> weekly_caps.Places:
    return dict(match.seats.values_list("player", "place"))
