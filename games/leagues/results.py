"""The one way in for a result: `record`.

It checks, writes, and tells the league. The standings follow from what is told: see
`standings/cache.py`.
"""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import groupby
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from games.leagues.access import Actor, Power, check_may
from games.leagues.changes import changing, lock_after_writing
from games.leagues.result_seats import Members, Seated, checked_seats, places_in
from games.matches.league_terms import check_variant
from games.matches.paper_results import (
    EARLIEST,
    PaperMatch,
    SeatResult,
    check_foreign_keys,
    date_fault,
    write_matches,
)
from games.matches.store import notices
from games.matches.weekly_caps import CAPPED, Diary, Entry
from games.models import League, Match, Table, Variant
from games.models.match import LONGEST_REFERENCE
from players.core.problems import Busy, Invalid
from players.names import is_plain_text

BATCH = 1000
FRIENDLY = "It is a friendly."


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
    places = places_in(match)
    alike = Diary(match.league, [match.played_at], places).alike(match.played_at, places)
    return Recorded(match.id, alike=alike).twins
