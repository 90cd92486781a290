"""A match's join code: good while it waits, and with late arrivals until it ends."""

import hmac
from collections.abc import Callable
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Q

from games.leagues.access import visible_matches
from games.matches.hosts import check_host
from games.matches.snapshots import Snapshot
from games.models import Match
from players.codes import as_stored, new_code
from players.core.caller import Caller
from players.core.problems import Forbidden, WrongCode


def save_with_a_code(match: Match) -> None:
    def save(code: str) -> None:
        match.join_code = code
        match.save(force_insert=True)

    _store_an_unused_code(save)


def renew_code(match_id: UUID) -> None:
    _store_an_unused_code(lambda code: Match.objects.filter(id=match_id).update(join_code=code))


def join_code(match_id: UUID) -> str | None:
    return Match.objects.values_list("join_code", flat=True).get(id=match_id) or None


def code_for(caller: Caller, snapshot: Snapshot) -> str | None:
    """Only the host reads the code, except that any player may let a late arrival in."""
    match = snapshot.match
    open_to_all = match.late_arrivals and match.status == "playing"
    if not (open_to_all and snapshot.seats_in_held_by(caller.id)):
        check_host(caller, snapshot)
    return join_code(match.id)


def match_with_code(caller: Caller, code: str) -> UUID:
    joinable = Q(status=Match.Status.WAITING) | Q(status=Match.Status.PLAYING, late_arrivals=True)
    matches = visible_matches(caller.id).filter(joinable).exclude(join_code="")
    if found := matches.filter(join_code=as_stored(code)).values_list("id", flat=True).first():
        return found
    raise WrongCode("No match is waiting under that code. Check it with the host.")


def check_code(caller: Caller, snapshot: Snapshot, code: str | None) -> None:
    match = snapshot.match
    if match.listed or match.host_id == caller.id:
        return
    if code is None:
        raise Forbidden("You have no invitation, and an open seat needs the host's code.")
    if not hmac.compare_digest(as_stored(code).encode(), (join_code(match.id) or "").encode()):
        if not match.late_arrivals:
            raise WrongCode("This invitation does not work. Check its code with the host.")
        raise WrongCode(
            "This invitation does not work. A match gets a new link and code whenever someone is "
            "removed from it, so ask the host for the latest."
        )


def _store_an_unused_code(store: Callable[[str], object]) -> None:
    while True:
        try:
            with transaction.atomic():
                store(new_code())
                return
        except IntegrityError as error:
            if "one_match_per_code" not in str(error):
                raise
