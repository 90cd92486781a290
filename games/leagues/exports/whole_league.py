"""A league's export in JSON: all of it, or what a copy lacks."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from msgspec import Struct
from msgspec.json import encode

from games import models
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
from games.leagues.standings.records import RATED_BY
from games.leagues.standings.results import in_order_of_play
from games.leagues.standings.table import Standing, standings_of
from games.leagues.tournament_shapes import ExportedTournament
from games.models import Correction, League, Match, Membership, Seat
from games.stats.batches import each_by_id
from games.stats.exports import MatchExport, json_with_matches
from games.tournaments.documents import view_of
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses
from players.core.problems import Invalid

#: Each of these passes a member's seats to another player.
HANDOVERS = (Correction.Kind.MERGE, Correction.Kind.UNMERGE, Correction.Kind.CLAIM)
#: What is found by its time, and not by a change's number, may have been committed a little late.
SLACK = timedelta(minutes=1)


def changed_since(league: League, number: int, matches: QuerySet[Match]) -> QuerySet[Match]:
    """All that have changed since the change of that number, and perhaps a few more."""
    if number == 0:
        return matches
    if (seen := league.changes.filter(number=number).first()) is None:
        detail = "This league has no change of that number. Fetch the whole export again."
        raise Invalid.parameter("after", detail)
    later, since = changes_after(league, number), seen.at - SLACK
    if later.filter(type="settings").exists():
        # A season's days or points may have moved.
        return matches
    changed = Q(id__in=later.exclude(match=None).values("match"))
    # No change is appended for a match that is abandoned.
    changed |= Q(status=Match.Status.ABANDONED, finished_at__gte=since)
    if later.filter(type="members").exists():
        handovers = league.corrections.filter(kind__in=HANDOVERS, at__gte=since)
        either = Q(id__in=handovers.values("member")) | Q(id__in=handovers.values("into"))
        players = list(Membership.objects.filter(either).values_list("player", flat=True))
        seated = Seat.objects.filter(player__in=players).values("match")
        changed |= Q(id__in=seated) | Q(host__in=players)
    return matches.filter(changed)


#: The standings are read again this often if the league changes under them.
TRIES = 4
#: Of everything that a match's export is made from. Its events follow from its version.
DIGEST = """
    SELECT md5(string_agg((
        m, (SELECT slug FROM games_variant WHERE id = m.variant_id), ARRAY(
            SELECT (s, (SELECT (name, kind) FROM players_player WHERE id = s.player_id), (
                SELECT roster_name FROM games_membership
                WHERE %s AND league_id = m.league_id AND player_id = s.player_id
            ))
            FROM games_seat s WHERE s.match_id = m.id ORDER BY s.number
        )
    )::text, '' ORDER BY wanted.n))
    FROM unnest(%s::uuid[]) WITH ORDINALITY wanted (id, n),
    LATERAL (SELECT * FROM games_match WHERE id = wanted.id OFFSET 0) m
"""


class LeagueExport(Struct, frozen=True):
    """A league, with every match that is over and fits the filter, in the order of play.

    `season`, `tournament`, `variant`, `since` and `until` are the filter. With any of them,
    `members` are those who have a seat or an adjustment under it.
    The export is as of the league's change numbered `last_change`, unless `changed_meanwhile` says
    that the league was corrected while it was being written. With `after`, `matches` has only
    those that may have changed since that change. `rated_by` names what worked out the ratings.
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
    tournaments: list[ExportedTournament]
    matches: list[MatchExport]
    changed_meanwhile: bool


@dataclass(frozen=True)
class WholeLeague:
    league: models.League
    filter: Filter
    is_member: bool
    after: int | None

    def matches(self) -> QuerySet[models.Match]:
        matches = self._all_matches()
        return matches if self.after is None else changed_since(self.league, self.after, matches)

    def opened(self) -> "OpenedExport":
        """With all that comes before the matches, read between two changes if it can be."""
        for _ in range(TRIES):
            last_change = self._last_change()
            head = self._head(last_change)
            if is_steady := self._last_change() == last_change:
                break
        return OpenedExport(self, head, is_steady)

    def _all_matches(self) -> QuerySet[models.Match]:
        # A running match has no secret to be verified by.
        over = Visit(self.league, self.is_member).matches().exclude(finished_at=None)
        return self.filter.narrow(over)

    def _last_change(self) -> int:
        return latest_numbers([self.league.id])[self.league.id]

    def _head(self, last_change: int) -> dict[str, Any]:
        league, filter = self.league, self.filter
        table = standings_of(league, filter, self.is_member)
        oldest_first = list(filter.adjustments(league).order_by("on", "created_at", "id"))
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
            "tournaments": list(with_pauses(self._tournaments())),
        }

    def _tournaments(self) -> Iterator[ExportedTournament]:
        """Oldest first: those that fit the filter by their start, or by one of their matches."""
        date, filter = Coalesce("started_at", "starts_at", "created_at"), self.filter
        tournaments = self.league.tournaments.alias(date=date)
        if filter.tournament:
            tournaments = tournaments.filter(id=filter.tournament.id)
        elif filter != EVERYTHING:
            fits = filter.span.holds("date")
            if filter.variant:
                fits &= Q(variant=filter.variant)
            played = self._all_matches().values("tournament")
            tournaments = tournaments.filter(fits | Q(id__in=played))
        for tournament in tournaments.select_related("variant").order_by("date", "id"):
            view = view_of(tournament, self.is_member)
            yield ExportedTournament(view.tournament, view.rounds, view.standings)

    def _members(self, table: list[Standing]) -> Iterator[models.Membership]:
        """Under a filter, only those who have a seat or an adjustment."""
        members = each_by_id(self.league.memberships.listed().select_related("player"))
        if self.filter == EVERYTHING:
            return members
        seats = models.Seat.objects.filter(match__in=self._all_matches())
        players = {*seats.values_list("player", flat=True).distinct()}
        players.update(row.player.id for row in table)
        return (member for member in members if member.player_id in players)


@dataclass(frozen=True)
class OpenedExport:
    whole: WholeLeague
    head: dict[str, Any]
    is_steady: bool

    def etag(self) -> str:
        """It reads no log, so it costs a small part of the export."""
        digest, league = hashlib.blake2b(encode(self.head), digest_size=12), self.whole.league
        shows_names = league.shows_roster_names or not league.public
        for ids in in_order_of_play(self._matches()):
            digest.update(prepared.rows(DIGEST, [shows_names, ids])[0][0].encode())
            give_back_the_connection()
        return f'"{digest.hexdigest()}"'

    def pieces(self, on_read: Callable[[int], object] = bool) -> Iterator[bytes]:
        def match_ids() -> Iterator[UUID]:
            for batch in in_order_of_play(self._matches()):
                yield from batch
                on_read(len(batch))

        return json_with_matches(self.head, match_ids(), self._tail)

    def _later_changes(self) -> QuerySet[Any]:
        return changes_after(self.whole.league, self.head["last_change"])

    def _matches(self) -> QuerySet[models.Match]:
        """A result that comes in meanwhile is left out, as it is from the standings."""
        later = self._later_changes().filter(type="result").exclude(match=None)
        return self.whole.matches().exclude(id__in=later.values("match"))

    def _tail(self) -> dict[str, Any]:
        corrected = self._later_changes().exclude(type__in=("result", "adjusted", "tournament"))
        return {"changed_meanwhile": not self.is_steady or corrected.exists()}
