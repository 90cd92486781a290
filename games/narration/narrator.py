"""The events that every game has, and who is to do what next, in sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.narration.cast import Cast, Document, listed
from games.rules import events
from games.rules.wording import counted

ABANDONED = {
    "called_off": "The match is called off.",
    "idle": "The match is abandoned, as nobody is playing.",
    "deserted": "The match is abandoned, as too few players are left.",
}


@dataclass(frozen=True)
class Narrator:
    """Each game's narrator adds its own events to these."""

    cast: Cast
    #: The match's options, spelled out.
    rules: Mapping[str, Any]

    def sentence(self, event: events.Event) -> str | None:
        """For a seat by its number in play. `lobby` tells those who came and went before that."""
        name = self.cast.name(getattr(event, "seat", None))
        match event:
            case events.Created():
                return "The match is set up."
            case events.Started():
                return "The match begins."
            case events.Rolled(dice=dice):
                return f"{name} rolls {'a ' if len(dice) == 1 else ''}{listed(dice)}."
            case events.Arrived():
                return f"{name} joins the table."
            case events.Left(removed=removed):
                return f"{name} is removed from the match." if removed else f"{name} leaves."
            case events.TimedOut():
                return f"{name} runs out of time, and a plain move is made for them."
            case events.Idled():
                return "Nobody has moved for too long."
            case events.SecretReplaced():
                return (
                    "The server has lost the secret behind the dice, and goes on from a new one. "
                    "Earlier rolls stand, but cannot be checked."
                )
            case events.Undone():
                return "The last move is taken back."
            case events.Reported():
                return "The result is entered without any rolls."
            case events.Finished(places=places):
                winners = [seat for seat, place in enumerate(places) if place == 1]
                if not winners:
                    return "The match is over."
                return f"{self.cast.do(winners, 'wins', 'win')} the match."
            case events.Abandoned(reason=reason):
                return ABANDONED[reason]
        return None

    def sentences(self, consecutive: Sequence[events.Event]) -> list[str | None]:
        """One for each event. A game may tell several events in the sentence of the first."""
        return [self.sentence(event) for event in consecutive]

    def task(self, awaited: Mapping[str, Any], state: Mapping[str, Any]) -> str:
        """What follows "Ada is to", for an entry of a match's `awaiting`."""
        return str(awaited["actions"][0])


def prompt(narrator: Narrator, match: Document) -> str:
    if awaiting := match["awaiting"]:
        who = narrator.cast.do([each["seat"] for each in awaiting], "is", "are")
        return f"{who} to {narrator.task(awaiting[0], match['state'])}."
    if match["status"] == "waiting":
        return _who_is_missing(narrator, match)
    if match["status"] == "playing":
        return "This match is damaged, and can only be finished."
    if match["status"] == "abandoned":
        return "The match was abandoned."
    winners = [seat["seat"] for seat in match["seats"] if seat["place"] == 1]
    if not winners:
        return "The match is over."
    voided = ", but the result was voided" if match["voided"] else ""
    return f"{narrator.cast.names(winners)} won the match{voided}."


def _who_is_missing(narrator: Narrator, match: Document) -> str:
    seats = match["seats"]
    missing = [narrator.cast.name(each["seat"]) for each in seats if each["status"] == "invited"]
    # At a tournament's table, an open seat is that of someone who is absent.
    if not match.get("table") and (more := sum(each["status"] == "open" for each in seats)):
        missing.append(counted(more, "more player"))
    return f"The match is waiting for {listed(missing or ['its players'])} to sit down."
