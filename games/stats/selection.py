"""Which of a player's matches the statistics are made from."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any
from uuid import UUID

from django.contrib.postgres.expressions import ArraySubquery
from django.db import connection
from django.db.models import F, QuerySet

from games.leagues.access import visible_matches
from games.models import Match, Seat
from games.models.match import IsAny

#: The events of the match `mine` that are of some types and were not taken back. OFFSET 0 keeps
#: the planner on the index, however many matches are stored.
STANDING_EVENTS = """
    LATERAL (
        SELECT range_agg(int4range((data->>'first')::int, (data->>'last')::int, '[]')) AS events
        FROM games_event WHERE mine.dice = 'real' AND match_id = mine.match_id AND type = 'undone'
    ) undone,
    LATERAL (
        SELECT * FROM games_event
        WHERE match_id = mine.match_id AND type = ANY(%s) AND (undone.events @> number) IS NOT TRUE
        OFFSET 0
    ) event
"""
#: Adds those events to a statement that has `mine`, as `log`, where `seat` is the player's.
LOG_WITHOUT_UNDONE = f"""
    , log AS (
        SELECT mine.match_id, mine.seat, event.number, event.type, event.data::jsonb,
            (event.data->>'seat')::int = mine.seat AS own
        FROM mine, {STANDING_EVENTS}
    )
"""


class Opponents(Enum):
    """Who may be named as the player's opponents."""

    ALL = auto()
    #: No guest is named but those of the player, of the player's host, and of the viewer.
    NO_OTHER_GUESTS = auto()
    NONE = auto()


@dataclass(frozen=True)
class Selection:
    """A player's seats, in those of `matches` that are finished and not voided."""

    player_id: UUID
    viewer_id: UUID | None = None
    #: By default, all that the viewer may read.
    matches: QuerySet[Match] | None = None
    #: Looks no further back than this many of the player's seats, whatever the filters.
    latest: int | None = None
    opponents: Opponents = Opponents.ALL

    def seats(self, game: str) -> QuerySet[Seat]:
        matches = visible_matches(self.viewer_id) if self.matches is None else self.matches
        seats = Seat.objects.filter(player=self.player_id)
        if self.latest is not None:
            # As an array, so that PostgreSQL starts from these and reads no other seat.
            latest = ArraySubquery(seats.order_by("-id").values("id")[: self.latest])
            seats = Seat.objects.filter(IsAny(F("id"), latest))
        counted = matches.filter(game=game, status=Match.Status.FINISHED, voided=False)
        return seats.filter(match__in=counted)

    def query(self, game: str, sql: str, *params: Any) -> list[tuple[Any, ...]]:
        """Run SQL that follows `WITH mine`, which has a row for each of the player's seats."""
        mine = self.seats(game).values(
            "match_id",
            "place",
            seat=F("number"),
            dice=F("match__dice"),
            played_at=F("match__played_at"),
        )
        mine_sql, mine_params = mine.query.sql_with_params()
        with connection.cursor() as cursor:
            cursor.execute(f"WITH mine AS MATERIALIZED ({mine_sql}) {sql}", [*mine_params, *params])
            return list(cursor.fetchall())
