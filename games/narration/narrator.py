"""The events that every game has, in sentences."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.narration.cast import Cast, listed
from games.rules import events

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

    def task(self, awaited: Mapping[str, Any], state: Mapping[str, Any]) -> str:
        """What follows "Ada is to", for an entry of a match's `awaiting`."""
        return str(awaited["actions"][0])
