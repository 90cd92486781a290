"""Who came and went before the start.

The log names seats. Before the start a seat can change hands, and at the start its number can
change, so today's name for it may be somebody else's.
"""

from collections.abc import Sequence

from games.narration.cast import Cast, Document
from games.snapshots.log import Logged, log_of, read_logged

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
