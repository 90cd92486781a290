"""Storing a match's secret: sealed while it runs, in clear once it is over, replaced if lost."""

import logging
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from typing import Literal
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone
from msgspec.structs import replace

from games.matches.change import append_or_end
from games.matches.dice_keys import known_key_ids, seal, unseal
from games.matches.outages import OUTAGE, make_up_for_any_outage
from games.matches.snapshots import read_match
from games.matches.store.row_lock import commit, row_lock
from games.models import Match, Pulse
from games.models.match import OPEN
from games.rules.dice import commitment_to, new_secret
from games.rules.events import SecretReplaced
from players.core.problems import Busy

Outcome = Literal["sealed", "revealed", "lacks_key"]
SECRET_FIELDS = ("secret", "sealed_secret", "key_id", "commitment")
RUNNING = Q(status__in=OPEN, dice__in=["server", "seeded"])

logger = logging.getLogger("trey")


def hold_secret(match: Match, secret: bytes) -> None:
    """Put the secret on the match, sealed if the match is open. The caller saves it."""
    if match.status in OPEN:
        match.key_id, match.sealed_secret = seal(secret, match.id)
        match.secret, match.commitment = None, commitment_to(secret)
    else:
        match.secret, match.sealed_secret, match.key_id, match.commitment = secret, None, "", ""


def reseal() -> Counter[Outcome]:
    """Bring every match under the newest key, so that the older ones can be dropped.

    A match that ended while its key was missing has its secret made public.
    """
    stale = RUNNING & ~Q(key_id=known_key_ids()[0]) | ~Q(status__in=OPEN) & ~Q(key_id="")
    return Counter(map(_reseal, Match.objects.filter(stale).values_list("id", flat=True)))


def keep_matches_sealed() -> None:
    """A sweep: seal any secret that is stored in clear, and replace any whose key is gone.

    The pulse says which keys some server holds, so a server with the wrong key replaces nothing.
    """
    make_up_for_any_outage()
    # A server that has just started can make a match before its first pulse.
    settled = Match.objects.filter(RUNNING, created_at__lt=timezone.now() - OUTAGE)
    keyless = settled.exclude(key_id__in=list(Pulse.objects.get().keys_held_at))
    for match_id, key_id in keyless.values_list("id", "key_id"):
        with suppress(Busy):
            if key_id:
                _replace_secret(match_id, keyless.filter(key_id=key_id))
            else:
                _reseal(match_id)


def forget_other_servers() -> int:
    """After a restore no server holds a key. Returns how many matches this machine cannot open."""
    Pulse.objects.update(keys_held_at={})
    return Match.objects.filter(RUNNING).exclude(key_id__in=["", *known_key_ids()]).count()


def _reseal(match_id: UUID) -> Outcome:
    with row_lock(match_id):
        match = Match.objects.only("status", *SECRET_FIELDS).get(id=match_id)
        secret = match.secret or unseal(bytes(match.sealed_secret or b""), match.key_id, match.id)
        if secret is None:
            return "lacks_key"
        hold_secret(match, bytes(secret))
        match.save(update_fields=SECRET_FIELDS)
    return "sealed" if match.key_id else "revealed"


def _replace_secret(match_id: UUID, keyless: QuerySet[Match]) -> None:
    with row_lock(match_id):
        match, before = keyless.filter(id=match_id).first(), read_match(match_id)
        if match is None or before.damaged:
            return
        hold_secret(match, new_secret())
        match.save(update_fields=SECRET_FIELDS)
        after, seconds = read_match(match_id), before.referee.rules.move_seconds
        if seconds and after.match.deadline:
            fresh = timezone.now() + timedelta(seconds=seconds)
            after = replace(after, match=replace(after.match, deadline=fresh))
        event = SecretReplaced(before.match.commitment, match.commitment)
        commit(append_or_end(before, [event], after))
    logger.warning("No server has the dice key of match %s, so it has a new secret.", match_id)
