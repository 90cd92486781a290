"""Which of a league's results have changed, for the standings cache.

Triggers note them, so that no writer can forget, whether it is a service, an import or plain SQL.
"""

from typing import Any

import pgtrigger
from django.db import models
from django.db.models.functions import Now

from games.models.match import Match
from games.models.review import SeatReview
from games.models.seat import Seat

#: While this setting is on, the triggers note nothing. See `revisions.noted_afterwards`.
IN_BULK = "trey.results_in_bulk"


class ResultRevision(models.Model):
    """A result has come, gone or changed, or one of its seats has been reviewed."""

    pk = models.CompositePrimaryKey("league", "number")
    league = models.ForeignKey("games.League", models.CASCADE, related_name="+", db_index=False)
    #: Given under the league's lock, so numbers rise in the order of commit.
    number = models.PositiveBigIntegerField()
    at = models.DateTimeField(db_default=Now())
    # These three are the match's place in the order of play. The year 1000 stands for any match.
    played_at = models.DateTimeField()
    created_at = models.DateTimeField()
    match_id = models.UUIDField()
    reviewed_seat = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return f"Revision {self.number}"


def _revising(name: str, matches: str, reviewed_seat: str = "NULL", **options: Any) -> Any:
    """A trigger that notes a revision for each row `m` of the SQL `matches` that counts."""
    counted = f"""
        FROM {matches}
        WHERE m.ranked AND m.status = 'finished' AND NOT m.voided AND m.played_at IS NOT NULL
    """
    body = f"""
        IF current_setting('{IN_BULK}', true) = 'on' THEN RETURN NULL; END IF;
        IF NOT EXISTS (SELECT {counted}) THEN RETURN NULL; END IF;
        PERFORM FROM games_league WHERE id = ANY(ARRAY(SELECT DISTINCT m.league_id {counted}))
        ORDER BY id FOR NO KEY UPDATE;
        INSERT INTO games_resultrevision
            (league_id, number, played_at, created_at, match_id, reviewed_seat)
        SELECT m.league_id, row_number() OVER (PARTITION BY m.league_id) + coalesce((
            SELECT number FROM games_resultrevision WHERE league_id = m.league_id
            ORDER BY number DESC LIMIT 1
        ), 0), m.played_at, m.created_at, m.id, {reviewed_seat} {counted};
        RETURN NULL;
    """
    trigger = pgtrigger.Trigger(
        name=name, when=pgtrigger.After, func=" ".join(body.split()), **options
    )
    return pgtrigger.register(trigger)


def _on_change(only_if: str, *columns: str) -> dict[str, Any]:
    old, new = (", ".join(f"{row}.{column}" for column in columns) for row in ("OLD", "NEW"))
    return {
        "operation": pgtrigger.UpdateOf(*columns),  # type: ignore[no-untyped-call]
        "condition": pgtrigger.Condition(f"({only_if} AND ({old}) IS DISTINCT FROM ({new}))"),
    }


#: Once for a statement, however many rows an import adds with it.
ON_INSERT: dict[str, Any] = {
    "operation": pgtrigger.Insert,
    "level": pgtrigger.Statement,
    "referencing": pgtrigger.Referencing(new="added"),  # type: ignore[no-untyped-call]
}
MATCH_OF_SEAT = "LATERAL (SELECT * FROM games_match WHERE id = seat.match_id OFFSET 0) m"
SEAT_OF_REVIEW = "LATERAL (SELECT * FROM games_seat WHERE id = review.seat_id OFFSET 0) seat"

_revising("note_added_results", "added m", **ON_INSERT)(Match)
_revising(
    "note_a_changed_result",
    "(SELECT OLD.* UNION ALL SELECT NEW.*) m",
    **_on_change(
        "(OLD.ranked OR NEW.ranked) AND 'finished' IN (OLD.status, NEW.status)",
        *("status", "voided", "ranked", "played_at", "created_at", "league_id"),
    ),
)(Match)
_revising(
    "note_added_places",
    f"(SELECT DISTINCT match_id FROM added WHERE place IS NOT NULL) seat, {MATCH_OF_SEAT}",
    **ON_INSERT,
)(Seat)
_revising(
    "note_a_changed_place",
    f"(SELECT OLD.match_id UNION SELECT NEW.match_id) seat, {MATCH_OF_SEAT}",
    **_on_change("OLD.place IS NOT NULL", "player_id", "place", "number", "match_id"),
)(Seat)
_revising(
    "note_a_deleted_place",
    f"(SELECT OLD.match_id) seat, {MATCH_OF_SEAT}",
    operation=pgtrigger.Delete,
)(Seat)
_revising(
    "note_added_reviews", f"added review, {SEAT_OF_REVIEW}, {MATCH_OF_SEAT}", "seat.id", **ON_INSERT
)(SeatReview)
_revising(
    "note_a_changed_review",
    f"(SELECT OLD.seat_id) review, {SEAT_OF_REVIEW}, {MATCH_OF_SEAT}",
    operation=pgtrigger.Update | pgtrigger.Delete,
)(SeatReview)
