"""Checking an exported match, die by die and result by result, with nothing but the export."""

from typing import Any, Literal, NamedTuple, Union

import msgspec

from games.rules import events as shared
from games.rules.dice import commitment_to
from games.rules.events import Event
from games.rules.formats import UnknownFormat, read_export
from games.rules.game import AnyGame
from games.rules.options import InvalidRules
from games.rules.places import places_fault
from games.rules.referee import AnyPosition, Referee
from games.rules.registry import GAMES
from games.rules.replay import Mismatch, replay, rolls_of_lost_secrets
from games.rules.value import Value


class _Dice(Value, frozen=True):
    source: Literal["server", "seeded", "real", "reported"]
    commitment: str | None
    secret: str | None


class _Seat(Value, frozen=True):
    seat: int
    status: str
    place: int | None


class _Export(Value, frozen=True):
    format: int
    game: str
    rules: dict[str, Any]
    status: str
    version: int
    seats: list[_Seat]
    awaiting: Any
    state: dict[str, Any] | None
    dice: _Dice
    events: list[dict[str, Any]]


class Verified(NamedTuple):
    events: int
    #: How many rolls came from a secret that the server lost. None if it lost none.
    unchecked_rolls: int | None


def verify(document: Any) -> Verified:
    """Raises `Mismatch` for the first thing that is wrong."""
    export = _read(_in_the_current_format(document), _Export, "This is not the export of a match")
    if export.game not in GAMES:
        raise Mismatch(f"This Trey knows no game called {export.game!r}.")
    game = GAMES[export.game]
    try:
        referee = Referee(game, game.rules_type.parse(export.rules), _secret(export.dice))
    except InvalidRules as error:
        raise Mismatch(f"The rules are impossible. {error}") from None
    log = _log(game, export)
    replacements = [event for event in log if isinstance(event, shared.SecretReplaced)]
    _check_the_commitments(replacements, export.dice)
    steps = replay(referee, log)
    _check_the_end(referee, export, log, steps[-1].position if steps else None)
    return Verified(len(log), len(rolls_of_lost_secrets(log)) if replacements else None)


def _in_the_current_format(document: Any) -> Any:
    """The format comes first, since another format may have another shape."""
    if not (isinstance(document, dict) and "format" in document):
        return document
    try:
        return read_export(document)
    except UnknownFormat as refusal:
        raise Mismatch(str(refusal)) from None


def _read(value: Any, kind: Any, fault: str) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise Mismatch(f"{fault}: {error}.") from None


def _secret(dice: _Dice) -> bytes | None:
    if dice.source in ("real", "reported"):
        _same("The commitment", dice.commitment, None)
        _same("The secret", dice.secret, None)
        return None
    if dice.secret is None:
        raise Mismatch(
            "The export has no secret to check the dice by. Export the match once it is over."
        )
    try:
        secret = bytes.fromhex(dice.secret)
    except ValueError:
        raise Mismatch("The secret is not in hex.") from None
    if len(secret) != 32 or commitment_to(secret) != dice.commitment:
        raise Mismatch("The secret is not the one that the commitment promised.")
    return secret


def _check_the_commitments(replacements: list[shared.SecretReplaced], dice: _Dice) -> None:
    """Each new secret is the next one to be lost, or else the one that the export shows."""
    commitment = dice.commitment
    for event in reversed(replacements):
        _same("The commitment to a new secret", event.commitment, commitment)
        commitment = event.old_commitment


def _log(game: AnyGame, export: _Export) -> list[Event]:
    kind = Union[game.events]  # type: ignore[name-defined]  # noqa: UP007
    for number, line in enumerate(export.events, 1):
        if type(found := line.get("number")) is not int or found != number:
            _same(f"The number of event {number}", found, number)
    try:
        # All at once, since msgspec works a union out afresh for each call.
        log: list[Event] = msgspec.convert(export.events, list[kind])
    except msgspec.ValidationError:
        lines = enumerate(export.events, 1)
        log = [_read(line, kind, f"Event {n} is not an event of {game.name}") for n, line in lines]
    _same("The version", export.version, len(log))
    return log


def _check_the_end(
    referee: Referee, export: _Export, log: list[Event], position: AnyPosition | None
) -> None:
    last, count = log[-1], len(export.seats)
    running = "playing" if position else "waiting"
    _same(
        "The status",
        export.status,
        last.type if last.type in ("finished", "abandoned") else running,
    )
    _same("The numbering of seats", [seat.seat for seat in export.seats], list(range(count)))
    places = last.places if isinstance(last, shared.Finished) else (None,) * count
    _same("The list of places", [seat.place for seat in export.seats], places)
    reported = any(isinstance(event, shared.Reported) for event in log)
    if reported != (export.dice.source == "reported"):
        raise Mismatch(f"The log does not fit dice whose source is {export.dice.source}.")
    _check_the_lobby(export, log)
    if position is None:
        _check_without_play(referee.game, export, log)
        return
    statuses = [position.state.status_of(seat) for seat in range(position.state.seat_count)]
    _same("The list of seats' statuses", [seat.status for seat in export.seats], statuses)
    _same("What is awaited", export.awaiting, referee.awaiting(position))
    # Only the fields that the export has: a later Trey may show more of the same state.
    state = _plain(referee.game.view(referee.rules, position.state))
    for name, value in (export.state or dict.fromkeys(state)).items():
        _same(f"The state's {name}", value, state.get(name, value))


def _check_the_lobby(export: _Export, log: list[Event]) -> None:
    """Whoever came last to a waiting seat is in it, and whoever went is not."""
    seated, taken = [seat.seat for seat in export.seats if seat.status == "in"], {}
    for event in log:
        if isinstance(event, shared.Started):
            seated = list(event.seats)
            if len(set(seated)) < len(seated):
                raise Mismatch("The match started with one seat twice.")
            break
        if isinstance(event, shared.Joined | shared.Left | shared.Freed):
            taken[event.seat] = isinstance(event, shared.Joined)
    for seat, is_taken in taken.items():
        if is_taken != (seat in seated):
            raise Mismatch(f"Seat {seat} does not fit those who came and went before the start.")


def _check_without_play(game: AnyGame, export: _Export, log: list[Event]) -> None:
    """The match waits, was called off before it began, or is a result from paper."""
    count, statuses = len(export.seats), [seat.status for seat in export.seats]
    _same("The state", export.state, None)
    _same("What is awaited", export.awaiting, [])
    if count not in game.seats:
        raise Mismatch(f"{game.name} is not played by {count}.")
    if unfit := set(statuses) - {"open", "invited", "in"}:
        raise Mismatch(f"No seat is {min(unfit)} before the start.")
    for number, event in enumerate(log, 1):
        if getattr(event, "seat", 0) not in range(count):
            raise Mismatch(f"Event {number} names a seat that the match does not have.")
        if isinstance(event, shared.Reported):
            _same("The number of totals", len(event.totals), count)
            _same("The list of seats' statuses", statuses, ["in"] * count)
            if fault := places_fault([seat.place or 0 for seat in export.seats]):
                raise Mismatch(fault)


def _plain(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _same(what: str, found: Any, expected: Any) -> None:
    # Compared as text, because to Python true is 1.
    if len({msgspec.json.encode(each, order="sorted") for each in (found, _plain(expected))}) > 1:
        shown, right = (msgspec.json.encode(each).decode()[:200] for each in (found, expected))
        raise Mismatch(f"{what} is {shown}, not {right}.")
