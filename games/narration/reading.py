"""Adding `text` and `prompt` to a match's JSON.

It works on the JSON alone, so an answer can be stored without them, and a repeat of it is told
with the names that it holds by then.
"""

from collections.abc import Sequence

import msgspec

from games.narration.cast import Cast, Document
from games.narration.lobby import lobby_sentences
from games.narration.narrator import Narrator
from games.narration.prompts import prompt
from games.narration.registry import NARRATORS
from games.rules.registry import GAMES
from games.snapshots.document import Match
from games.snapshots.log import Logged, as_events, log_of, read_logged
from games.snapshots.snapshot import Snapshot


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
    return [
        {**logged, "text": in_the_lobby.get(logged["number"]) or narrator.sentence(event)}
        for logged, event in zip(events, as_events(GAMES[match["game"]], [*events]), strict=True)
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
