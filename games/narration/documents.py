"""Adding `text` and `prompt` to a match's JSON.

The log names seats. Before the start a seat can change hands, and at the start its number can
change, so today's name for it may be somebody else's.

It works on the JSON alone, so an answer can be stored without them, and a repeat of it is told
with the names that it holds by then.
"""

from collections.abc import Sequence

import msgspec

from games.matches.documents import Match
from games.matches.event_log import Logged, as_events, log_of, read_logged
from games.matches.snapshots import Snapshot
from games.narration.cast import Cast, Document
from games.narration.narrator import Narrator, prompt
from games.narration.three_man import ThreeManNarrator
from games.narration.threes import ThreesNarrator
from games.rules.registry import GAMES

COMINGS_AND_GOINGS = ("joined", "left", "freed")


def lobby_sentences(cast: Cast, match: Document, events: Sequence[Logged]) -> dict[int, str]:
    """By number, for those of `events` that seated or unseated somebody while the match waited."""
    lobby = _to_the_start(match, events)
    if lobby and lobby[-1]["type"] == "started":
        seat_today = {then: today for today, then in enumerate(lobby[-1]["seats"])}
    else:
        seat_today = {seat["seat"]: seat["seat"] for seat in match["seats"]}
    sentences = {}
    for event in reversed(lobby):
        if event["type"] == "joined":
            sentences[event["number"]] = f"{cast.name(seat_today.get(event['seat']))} sits down."
        elif event["type"] in COMINGS_AND_GOINGS:
            # Whoever had it until now is named nowhere.
            seat_today.pop(event["seat"], None)
            gone = "Somebody gives up a seat." if event["type"] == "left" else "A seat is freed."
            sentences[event["number"]] = gone
    return sentences


def _to_the_start(match: Document, events: Sequence[Logged]) -> Sequence[Logged]:
    """The log from the first of `events` to `started`, or to its end if there is none."""
    if not any(event["type"] in COMINGS_AND_GOINGS for event in events):
        return []
    for count, event in enumerate(events, 1):
        if event["type"] == "started":
            return events[:count]
    if events[-1]["number"] >= match["version"]:
        return [] if match["started_at"] else events
    log = log_of(match["id"], up_to=match["version"])
    start = log.filter(type="started").values_list("number", flat=True).first()
    return read_logged(log_of(match["id"], events[0]["number"] - 1, start or match["version"]))


NARRATORS: dict[str, type[Narrator]] = {"threes": ThreesNarrator, "three_man": ThreeManNarrator}


def document_of(snapshot: Snapshot) -> Document:
    document: Document = msgspec.to_builtins(Match.of(snapshot))
    return document


def narrated_match(match: Document) -> Document:
    """With its `prompt`; and, if it is the answer to a move, the `text` of its events."""
    told = {**match, "prompt": prompt(_narrator(match), match)}
    if "events" in match:
        told["events"] = narrated_events(match, match["events"])
    return told


def narrated_events(match: Document, events: Sequence[Logged]) -> list[Logged]:
    """`events` are consecutive. Unless they reach the match's version, the log may be read."""
    narrator = _narrator(match)
    in_the_lobby = lobby_sentences(narrator.cast, match, events)
    sentences = narrator.sentences(as_events(GAMES[match["game"]], [*events]))
    return [
        {**logged, "text": in_the_lobby.get(logged["number"]) or sentence}
        for logged, sentence in zip(events, sentences, strict=True)
    ]


def narrated_stretch(
    snapshot: Snapshot, after: int, up_to: int | None = None
) -> tuple[Document, list[Logged]]:
    """The match, and its events after one number and up to another."""
    match, version = document_of(snapshot), snapshot.match.version
    log = log_of(snapshot.match.id, after, version if up_to is None else min(up_to, version))
    return narrated_match(match), narrated_events(match, read_logged(log))


def _narrator(match: Document) -> Narrator:
    return NARRATORS[match["game"]](Cast.of(match), match["rules"])
