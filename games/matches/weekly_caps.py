"""What a match is judged against: the others of its week for the caps, and of its day for twins.

A cap is the most matches that count in a week, for a player or for a pair. Tournaments are free.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Set
from datetime import date, datetime, time, timedelta
from itertools import combinations
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from games.matches.snapshots import Snapshot
from games.matches.voiding import earlier_than, was_imported
from games.models import League, Match
from players.core.db import prepared

#: In the `unranked_reason` of every match that a cap kept from counting, those stored included.
CAPPED = "at this table has reached the league's cap of"

#: Each player's place, which is None while the match is under way.
Places = Mapping[UUID, int | None]

STANDING = """
    SELECT id, played_at, ranked AND tournament_id IS NULL, unranked_reason, seats.*
    FROM games_match m, LATERAL (
        SELECT array_agg(player_id) players, array_agg(place) FROM games_seat WHERE match_id = m.id
    ) seats
    WHERE league_id = %(league)s AND played_at >= %(since)s AND played_at < %(until)s
        AND status IN ('playing', 'finished') AND NOT voided
        AND (%(players)s::uuid[] IS NULL OR players && %(players)s::uuid[])
    ORDER BY played_at, created_at
"""


class Entry(NamedTuple):
    """A match that is under way, or has a result that stands."""

    id: UUID
    played_at: datetime
    uses_cap: bool
    unranked_reason: str
    places: Places


class Diary:
    """A league's matches around some moments: in their weeks if it has a cap, else on their days.

    With `players`, it holds only the matches of one of them.
    """

    def __init__(
        self, league: League, moments: Collection[datetime], players: Collection[UUID] | None = None
    ) -> None:
        self.league, self.zone = league, league.zone
        self._weeks: dict[date, list[Entry]] = defaultdict(list)
        self._alike: dict[object, list[Entry]] = defaultdict(list)
        first, last = self.day_of(min(moments)), self.day_of(max(moments))
        if has_caps(league):
            first, last = self.monday_of(min(moments)), self.monday_of(max(moments)) + timedelta(6)
        since, until = (
            datetime.combine(d, time(), self.zone) for d in (first, last + timedelta(1))
        )
        asked = {"league": league.id, "since": since, "until": until}
        for row in prepared.rows(STANDING, asked | {"players": players and list(players)}):
            *facts, seated, places = row
            self.add(Entry._make([*facts, dict(zip(seated, places, strict=True))]))

    def add(self, entry: Entry) -> None:
        self.week_of(entry.played_at).append(entry)
        self.alike(entry.played_at, entry.places).append(entry)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def monday_of(self, moment: datetime) -> date:
        day = self.day_of(moment)
        return day - timedelta(days=day.weekday())

    def week_of(self, moment: datetime) -> list[Entry]:
        return self._weeks[self.monday_of(moment)]

    def alike(self, moment: datetime, places: Places) -> list[Entry]:
        """That day's results with the same players in the same places, which are twins."""
        return self._alike[self.day_of(moment), frozenset(places.items())]

    def cap_reached(
        self, moment: datetime, players: Set[UUID], counted_already: Set[UUID] = frozenset()
    ) -> str:
        """Which cap this table would pass, if any. It names nobody, since names can be erased.

        No cap holds back a player or a pair among `counted_already`.
        """
        caps = [(1, self.league.weekly_cap, "player"), (2, self.league.weekly_pair_cap, "pair")]
        for size, cap, who in caps:
            if cap is None:
                continue
            played = Counter(
                group
                for entry in self.week_of(moment)
                if entry.uses_cap
                for group in combinations(sorted(entry.places.keys() & players), size)
                if not set(group) <= counted_already
            )
            if max(played.values(), default=0) >= cap:
                return f"A {who} {CAPPED} {cap} for the week of {self.monday_of(moment)}."
        return ""


def has_caps(league: League) -> bool:
    return league.weekly_cap is not None or league.weekly_pair_cap is not None


def cap_reached(league: League, snapshot: Snapshot) -> str:
    """For a match that is about to start."""
    if snapshot.match.tournament_id or not has_caps(league):
        return ""
    players = {seat.player.id for seat in snapshot.seats if seat.player}
    moment = snapshot.match.played_at or timezone.now()
    return Diary(league, [moment], players).cap_reached(moment, players)


def room_left_by(league: League, moment: datetime, players: Set[UUID], gone: UUID) -> list[UUID]:
    """The capped results of these players that all fit in that week once one match has gone."""
    diary = Diary(league, [moment])
    week = diary.week_of(moment)
    week[:] = [entry for entry in week if entry.id != gone]
    return _let_in(diary, week, {entry.id for entry in week if entry.places.keys() & players})


def over_cap_as_one(league: League, one: UUID, other: UUID) -> dict[UUID, str]:
    """The results that would not have counted if these two players had been one, and why not."""
    over = {}
    for diary, week, matches in _weeks_of_both(league, one, other):
        as_one = {
            entry.id: entry._replace(
                places={one if player == other else player: n for player, n in entry.places.items()}
            )
            for entry in week
            if entry.uses_cap and entry.places.keys() & {one, other}
        }
        counted = [(match, as_one.pop(match.id)) for match in matches if match.id in as_one]
        week[:] = as_one.values()
        for match, entry in counted:
            seated = entry.places.keys()
            why_not = diary.cap_reached(entry.played_at, seated, seated - {one})
            if why_not and not was_imported([match, *earlier_than(match)]):
                over[match.id] = why_not
            else:
                week.append(entry)
    return over


def room_once_parted(league: League, one: UUID, other: UUID) -> list[UUID]:
    """The capped results that fit now that these two players are no longer one."""
    return [
        id
        for diary, week, matches in _weeks_of_both(league, one, other)
        for id in _let_in(diary, week, {match.id for match in matches})
    ]


def _weeks_of_both(
    league: League, one: UUID, other: UUID
) -> Iterator[tuple[Diary, list[Entry], list[Match]]]:
    """Each week in which both played, with their results that today's caps judged, as entered."""
    if not has_caps(league):
        return
    theirs = Match.objects.counted().filter(league=league, seats__player__in=[one, other])
    judged = theirs.filter(tournament=None, created_at__gte=league.caps_set_at)
    matches = {match.id: match for match in judged.only("played_at", "created_at", "replaces")}
    if not (moments := [match.played_at for match in matches.values() if match.played_at]):
        return
    diary = Diary(league, moments)
    for moment in {diary.monday_of(moment): moment for moment in moments}.values():
        week = diary.week_of(moment)
        if {one, other} <= {player for entry in week for player in entry.places}:
            of_the_week = [matches[entry.id] for entry in week if entry.id in matches]
            yield diary, week, sorted(of_the_week, key=lambda match: match.created_at)


def _let_in(diary: Diary, week: list[Entry], among: Collection[UUID]) -> list[UUID]:
    """Those that a cap kept out and that fit, earliest first. Each uses up its room in the week."""
    freed = []
    for number, entry in enumerate(week):
        waits = entry.id in among and CAPPED in entry.unranked_reason and all(entry.places.values())
        if waits and not diary.cap_reached(entry.played_at, entry.places.keys()):
            week[number] = entry._replace(uses_cap=True)
            freed.append(entry.id)
    return freed
