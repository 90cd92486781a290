"""Refusals that come from where a match stands, and not from the rules of its game."""

from django.conf import settings

from games.matches.snapshots import Snapshot
from games.rules.options import InvalidRules
from players.core.problems import (
    Conflict,
    FieldError,
    Invalid,
    LimitReached,
    StaleVersion,
    pointer_to,
)


class NotPlaying(Conflict):
    code = "not_playing"


class NotWaiting(Conflict):
    code = "not_waiting"


class NotOver(Conflict):
    code = "not_over"


class NoSeat(Conflict):
    code = "no_seat"


class Damaged(Conflict):
    code = "damaged"


def refusal_of(invalid: InvalidRules) -> Invalid:
    """The same 422 wherever `rules` are sent."""
    return Invalid(*(FieldError(pointer_to(["rules", *f.path]), f.detail) for f in invalid.faults))


def check_version(snapshot: Snapshot, versions: frozenset[int] | None) -> None:
    if versions is not None and snapshot.match.version not in versions:
        raise StaleVersion(
            f"The match is at version {snapshot.match.version}. Read it again, and send its ETag "
            "or its version, in quotes, as If-Match."
        )


def check_room_for_events(snapshot: Snapshot) -> None:
    if snapshot.match.version >= settings.MOST_EVENTS:
        raise LimitReached(
            f"A match has at most {settings.MOST_EVENTS} events. Finish it, or leave it."
        )


def check_playing(snapshot: Snapshot) -> None:
    if snapshot.match.status == "waiting":
        raise NotPlaying("The match is waiting for its seats to be taken. Move once it starts.")
    check_not_over(snapshot)
    if snapshot.damaged:
        raise Damaged("What is stored of this match is damaged. Its host can finish it.")


def check_not_over(snapshot: Snapshot) -> None:
    if snapshot.match.is_over:
        raise NotPlaying(f"The match is {snapshot.match.status}. Create a new one to play on.")
