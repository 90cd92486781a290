"""Storing a match's secret: sealed under the newest key while it runs, in clear once it is over."""

from collections import Counter
from typing import Literal

from django.db.models import Q

from games.matches.dice_keys import known_key_ids, seal, unseal
from games.matches.store.row_lock import row_lock
from games.models import Match
from games.models.match import OPEN
from games.rules.dice import commitment_to

Outcome = Literal["sealed", "revealed", "lacks_key"]
SECRET_FIELDS = ("secret", "sealed_secret", "key_id", "commitment")


def hold_secret(match: Match, secret: bytes) -> None:
    """Set the match's fields, but do not save them."""
    if match.status in OPEN and known_key_ids():
        match.key_id, match.sealed_secret = seal(secret, match.id)
        match.secret, match.commitment = None, commitment_to(secret)
    else:
        match.secret, match.sealed_secret, match.key_id, match.commitment = secret, None, "", ""


def reseal() -> Counter[Outcome]:
    """Bring every match under the newest key, so that the older ones can be dropped.

    One that ended while its key was missing has its secret made public.
    """
    stale = ~Q(status__in=OPEN) & ~Q(key_id="")
    if newest := known_key_ids()[:1]:
        stale |= Q(status__in=OPEN, dice__in=["server", "seeded"]) & ~Q(key_id__in=newest)
    else:
        stale |= ~Q(key_id="")
    outcomes = Counter[Outcome]()
    for match_id in Match.objects.filter(stale).values_list("id", flat=True):
        with row_lock(match_id):
            outcomes[_reseal(Match.objects.only("status", *SECRET_FIELDS).get(id=match_id))] += 1
    return outcomes


def _reseal(match: Match) -> Outcome:
    secret = match.secret or unseal(bytes(match.sealed_secret or b""), match.key_id, match.id)
    if secret is None:
        return "lacks_key"
    hold_secret(match, bytes(secret))
    match.save(update_fields=SECRET_FIELDS)
    return "sealed" if match.key_id else "revealed"
