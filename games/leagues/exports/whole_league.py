"""A league's export in JSON: all of it, or what a copy lacks."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from msgspec import Struct, msgpack
from msgspec.json import encode

from games.leagues.access import Visit
from games.leagues.change_feed import changes_after, latest_numbers
from games.leagues.documents import (
    Adjustment,
    LeagueFacts,
    Member,
    Season,
    shown_to,
)
from games.leagues.filters import EVERYTHING, Filter
from games.leagues.standings.results import in_order_of_play
from games.leagues.standings.roster import roster_of
from games.leagues.standings.skills import RATED_BY
from games.leagues.standings.table import Standing, standings_of
from games.leagues.tournament_shapes import ExportedTournament
from games.leagues.walkovers import Walkover, walkovers_in
from games.matches.snapshots import MANY, Snapshot, snapshot_from
from games.models import (
    Correction,
    Entrant,
    League,
    LeagueChange,
    Match,
    Membership,
    Seat,
    Tournament,
)
from games.stats.batches import batched, each_by_id
from games.stats.downloads import digest_tag
from games.stats.exports import MatchExport, json_with_snapshots
from games.stats.season_points import Calendar, Calendars
from games.tournaments.documents import views_of
from players import models
from players.api.shapes import Player
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses
from players.core.problems import Invalid

#: A league that changes while it is being read is read again, up to this many times in all.
TRIES = 4
TOURNAMENTS_AT_A_TIME = 25
#: No change of these types alters a match that was over before it.
ADDITIONS = ("result", "adjusted", "tournament")
#: Each of these passes a member's seats to another player.
HANDOVERS = (Correction.Kind.MERGE, Correction.Kind.UNMERGE, Correction.Kind.CLAIM)
#: What is found by its time, and not by a change's number, may have been committed a little late.
SLACK = timedelta(minutes=1)


class ExportedWalkover(Struct, frozen=True):
    """Absences left the player alone at this table. `at` is its round's deadline, or its start."""

    player: Player
    name: str
    at: datetime
    tournament: UUID
    table: UUID
    points: float


class LeagueExport(Struct, frozen=True):
    """A league, with every match that is over and fits the filter, in the order of play.

    `season`, `tournament`, `variant`, `since` and `until` are the filter. With any of them,
    `members` are those who have a seat, a walkover or an adjustment under it.
    The export is as of the league's change numbered `last_change`, unless `changed_meanwhile` says
    that the league kept changing while it was being read. With `after`, `matches` has only
    those that may have changed since that change, and so has `tournaments` if that was asked for.
    `rated_by` names what worked out the ratings.
    `trey verify` checks all its matches, and its standings. Ignore fields that you do not know.
    """

    format: int
    league: LeagueFacts
    season: str | None
    tournament: UUID | None
    variant: str | None
    since: datetime | None
    until: datetime | None
    after: int | None
    last_change: int
    rated_by: str
    seasons: list[Season]
    members: list[Member]
    standings: list[Standing]
    adjustments: list[Adjustment]
    walkovers: list[ExportedWalkover]
    tournaments: list[ExportedTournament]
    changed_meanwhile: bool
    matches: list[MatchExport]


@dataclass(frozen=True)
class Capture:
    """A league at one moment. Nothing that changes while its export is sent can get into it."""

    head: dict[str, Any]
    calendars: Calendars
    #: The rows of its matches' snapshots, compressed.
    batches: list[bytes]

    def etag(self) -> str:
        """A match's events follow from its version, so no log is read."""
        return digest_tag(b"".join([encode(self.head), *self.batches]))

    def pieces(self, on_read: Callable[[int], object] = bool) -> Iterator[bytes]:
        def snapshots() -> Iterator[Snapshot]:
            for batch in self.batches:
                rows = msgpack.decode(zlib.decompress(batch))
                yield from map(snapshot_from, rows)
                on_read(len(rows))

        return with_pauses(json_with_snapshots(self.head, snapshots(), self.calendars))


@dataclass(frozen=True)
class WholeLeague:
    league: League
    filter: Filter
    is_member: bool
    after: int | None
    #: With `after`, tournaments that have not changed are left out too.
    changed_tournaments: bool = False

    def matches(self) -> QuerySet[Match]:
        matches = self._all_matches()
        return changes.of_matches(matches) if (changes := self._changes()) else matches

    def capture(self) -> Capture:
        """Read all but the logs, between two of the league's changes if that can be done."""
        for _ in range(TRIES):
            last_change = self._last_change()
            head, calendar = self._head(last_change), Calendar.of(self.league)
            is_steady = self._last_change() == last_change
            later = changes_after(self.league, last_change)
            # A result that comes in from here on is left out, as it is from the standings.
            new_results = later.filter(type="result").exclude(match=None).values("match")
            batches = list(_packed(self.matches().exclude(id__in=new_results)))
            head["changed_meanwhile"] = not is_steady or later.exclude(type__in=ADDITIONS).exists()
            if not head["changed_meanwhile"]:
                break
        return Capture(head, Calendars({self.league.id: calendar}), batches)

    def _all_matches(self) -> QuerySet[Match]:
        # A running match has no secret to be verified by.
        over = Visit(self.league, self.is_member).matches().exclude(finished_at=None)
        return self.filter.narrow(over)

    def _changes(self) -> "Changes | None":
        """None if anything may have changed, or everything is asked for."""
        if not self.after:
            return None
        if (seen := self.league.changes.filter(number=self.after).first()) is None:
            detail = "This league has no change of that number. Fetch the whole export again."
            raise Invalid.parameter("after", detail)
        later, since = changes_after(self.league, self.after), seen.at - SLACK
        types = set(later.order_by().values_list("type", flat=True).distinct())
        if "settings" in types:
            # A season's days or points may have moved.
            return None
        handed_over = _handed_over(self.league, since) if "members" in types else []
        return Changes(later, since, [*handed_over, *_renamed(self.league, since)])

    def _last_change(self) -> int:
        return latest_numbers([self.league.id])[self.league.id]

    def _head(self, last_change: int) -> dict[str, Any]:
        league, filter = self.league, self.filter
        table = standings_of(league, filter, self.is_member)
        oldest_first = list(filter.adjustments(league).order_by("on", "created_at", "id"))
        walkovers = walkovers_in(league.id, filter)
        return {
            "league": LeagueFacts.of(league),
            "season": filter.season and filter.season.slug,
            "tournament": filter.tournament and filter.tournament.id,
            "variant": filter.variant and filter.variant.slug,
            "since": filter.since,
            "until": filter.until,
            "after": self.after,
            "last_change": last_change,
            "rated_by": RATED_BY,
            "seasons": [Season.of(season) for season in league.seasons.all()],
            "members": [Member.of(member, self.is_member) for member in self._members(table)],
            "standings": table,
            "adjustments": shown_to(oldest_first, Visit(league, self.is_member)),
            "walkovers": self._shown(walkovers),
            "tournaments": list(with_pauses(self._tournaments(walkovers))),
        }

    def _shown(self, walkovers: list[Walkover]) -> list[ExportedWalkover]:
        roster, calendar = roster_of(self.league, self.is_member), Calendar.of(self.league)
        return [
            ExportedWalkover(member.player, member.name, at, night, table, calendar.for_a_win(at))
            for player_id, at, night, table in walkovers
            if (member := roster.get(player_id))
        ]

    def _tournaments(self, walkovers: list[Walkover]) -> Iterator[ExportedTournament]:
        """Oldest first: those that fit the filter by their start, a match or a walkover."""
        date, filter = Coalesce("started_at", "starts_at", "created_at"), self.filter
        tournaments: QuerySet[Tournament] = self.league.tournaments.alias(date=date)
        if filter.tournament:
            tournaments = tournaments.filter(id=filter.tournament.id)
        elif filter != EVERYTHING:
            fits = filter.span.holds("date")
            if filter.variant:
                fits &= Q(variant=filter.variant)
            played = self._all_matches().values("tournament")
            tournaments = tournaments.filter(
                fits | Q(id__in=played) | Q(id__in={each.tournament for each in walkovers})
            )
        if self.changed_tournaments and (changes := self._changes()):
            tournaments = changes.of_tournaments(tournaments)
        oldest_first = list(tournaments.select_related("variant").order_by(date, "id"))
        for batch in batched(oldest_first, TOURNAMENTS_AT_A_TIME):
            for view in views_of(batch, self.is_member):
                yield ExportedTournament(view.tournament, view.rounds, view.standings)

    def _members(self, table: list[Standing]) -> Iterator[Membership]:
        """Under a filter, only those who have a seat or a row in the table."""
        members = each_by_id(self.league.memberships.listed().select_related("player"))
        if self.filter == EVERYTHING:
            return members
        seats = Seat.objects.filter(match__in=self._all_matches())
        players = {*seats.values_list("player", flat=True).distinct()}
        players.update(row.player.id for row in table)
        return (member for member in members if member.player_id in players)


def _packed(matches: QuerySet[Match]) -> Iterator[bytes]:
    for ids in with_pauses(in_order_of_play(matches)):
        rows = prepared.rows(MANY, [ids])
        give_back_the_connection()
        yield zlib.compress(msgpack.encode(rows), level=1)


@dataclass(frozen=True)
class Changes:
    """What has changed since a copy was made, and perhaps a little more."""

    later: QuerySet[LeagueChange]
    since: datetime
    #: Those whose seats have changed hands, or names.
    players: list[UUID]

    def of_matches(self, matches: QuerySet[Match]) -> QuerySet[Match]:
        changed = Q(id__in=self.later.exclude(match=None).values("match"))
        # No change is appended for a match that is abandoned.
        changed |= Q(status=Match.Status.ABANDONED, finished_at__gte=self.since)
        seated = Seat.objects.filter(player__in=self.players).values("match")
        return matches.filter(changed | Q(id__in=seated) | Q(host__in=self.players))

    def of_tournaments(self, tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
        """Any that is not over is among them, since play at a table is no change of the league."""
        named = self.later.exclude(tournament=None).values("tournament")
        entered = Entrant.objects.filter(player__in=self.players).values("tournament")
        played = self.later.exclude(match__tournament=None).values("match__tournament")
        changed = Q(id__in=named) | Q(id__in=entered) | Q(id__in=played)
        return tournaments.filter(changed | Q(finished_at=None))


def _handed_over(league: League, since: datetime) -> list[UUID]:
    """The players on either side of each merge, parting and claim."""
    handovers = league.corrections.filter(kind__in=HANDOVERS, at__gte=since)
    either = Q(id__in=handovers.values("member")) | Q(id__in=handovers.values("into"))
    return list(Membership.objects.filter(either).values_list("player", flat=True))


def _renamed(league: League, since: datetime) -> list[UUID]:
    """Its members and guests who have been renamed, promoted or erased, which may be no change."""
    has_sat = Exists(Seat.objects.filter(player=OuterRef("id"), match__league=league))
    is_ours = Q(id__in=league.memberships.values("player")) | has_sat
    renamed = models.Player.objects.filter(is_ours, renamed_at__gte=since)
    return list(renamed.values_list("id", flat=True))
