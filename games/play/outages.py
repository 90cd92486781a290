"""Time in which nobody could move costs nobody a turn or a seat.

That is time with no server or no database, with a database that takes no writes, or without a
match's dice key; and time that the system's clock has skipped.
"""

import logging
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from games.models import Pulse
from games.play.store import notices
from games.play.writability import try_a_write
from games.snapshots.sealing import known_key_ids
from players.core.db import prepared

BEAT = timedelta(seconds=1)
#: No server has run the clocks for this long, so nobody can have been able to move.
OUTAGE = timedelta(seconds=3)

A_FRESH_CLOCK = "%(now)s + (rules->>'move_seconds')::int * interval '1 second'"
# Whoever holds a skipped row is moving in it, which sets both columns afresh.
RESTART_CLOCKS = f"""
    UPDATE games_match m SET
        moved_at = least({{moved_at}}, %(now)s),
        deadline = CASE WHEN deadline IS NOT NULL THEN {A_FRESH_CLOCK} END
    WHERE id IN (
        SELECT id FROM games_match WHERE status IN ('waiting', 'playing') AND {{which}}
        FOR NO KEY UPDATE SKIP LOCKED
    )
    RETURNING id, CASE WHEN deadline IS NOT NULL THEN host_id || ARRAY(
        SELECT coalesce(p.host_id, p.id) FROM games_seat s JOIN players_player p ON p.id = player_id
        WHERE s.match_id = m.id
    ) END
"""
# Time that is lost is negative if the clock went back, and then only what lies ahead is moved.
AFTER_AN_OUTAGE = RESTART_CLOCKS.format(
    which="true",
    moved_at="moved_at + CASE WHEN %(lost)s > interval '0' OR moved_at > %(now)s "
    "THEN %(lost)s ELSE interval '0' END",
)
WITH_KEYS_THAT_ARE_BACK = RESTART_CLOCKS.format(which="key_id = ANY(%(keys)s)", moved_at="%(now)s")
TOO_FAR_AHEAD = RESTART_CLOCKS.format(
    which=f"deadline > {A_FRESH_CLOCK} + %(margin)s", moved_at="moved_at"
)

logger = logging.getLogger("trey")


def make_up_for_any_outage() -> None:
    """Record that the clocks are running. After a gap, first start every clock afresh.

    It raises for as long as the database takes no writes.
    """
    if _is_recorded_already():
        return
    with transaction.atomic():
        # Other servers wait here, so none of them sweeps before the time is given back.
        pulse, _ = Pulse.objects.select_for_update().get_or_create(
            id=1, defaults={"at": timezone.now(), "key_ids": known_key_ids()}
        )
        if pulse.writes_refused:
            try_a_write()
        now = timezone.now()
        if pulse.writes_refused or abs(now - pulse.at) > OUTAGE:
            _restart_clocks(AFTER_AN_OUTAGE, now, lost=now - pulse.at)
        if back := set(known_key_ids()) - set(pulse.key_ids):
            _restart_clocks(WITH_KEYS_THAT_ARE_BACK, now, keys=list(back))
        Pulse.objects.update(
            at=timezone.now(), database_at=Now(), key_ids=known_key_ids(), writes_refused=False
        )


def pull_back_distant_deadlines() -> None:
    """A sweep, for those that a move set while its server's clock was briefly ahead."""
    _restart_clocks(TOO_FAR_AHEAD, timezone.now(), margin=OUTAGE)


def _is_recorded_already() -> bool:
    now = timezone.now()
    recent = Pulse.objects.filter(
        at__gt=now - BEAT, key_ids__contains=known_key_ids(), writes_refused=False
    )
    # One that lies ahead and still beats is from a server whose clock runs ahead of this one's.
    beating = recent.filter(database_at__range=(Now() - 2 * BEAT, Now()))
    return (recent.filter(at__lte=now + OUTAGE) | beating).exists()


def _restart_clocks(statement: str, now: datetime, **params: object) -> None:
    matches = prepared.rows(statement, {"now": now, **params})
    if timed := {id: set(account_ids) for id, account_ids in matches if account_ids is not None}:
        logger.info("The clocks of %d matches start afresh.", len(timed))
        transaction.on_commit(partial(notices.send, timed))
