"""Three Man in sentences. A forfeit's name is any word at all, so it is never made plural."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.narration.narrator import Narrator
from games.rules.events import Event, RoundEnded, RoundStarted, TurnEnded
from games.rules.three_man import events as own
from games.rules.wording import counted, times
from players.names import isolated

BECAUSE = {
    "three_man": "as Three Man",
    "left": "for sitting on the roller's left",
    "right": "for sitting on the roller's right",
    "roller": "as the roller",
    "social": "in the social",
    "thumb": "for losing the race",
    "nose": "for losing the race",
    "give": "on the given dice",
    "backfire": "because the given dice matched",
    "call": "as Three Man",
    "penalty": "for calling while rolling",
}
CROWNED = {
    "opening": "{name} is the Three Man.",
    "crown": "{by} makes {name} the Three Man.",
    "inherited": "{name} inherits the hat, and is the Three Man.",
    "kept": "{name} keeps the hat.",
}
GESTURES = {"thumb": "a thumb on the table", "nose": "a finger to the nose"}


class ThreeManNarrator(Narrator):
    def sentence(self, event: Event) -> str | None:
        name = self.cast.name(getattr(event, "seat", None))
        match event:
            case RoundStarted(round=0):
                return "The first to roll a 3 is the Three Man."
            case RoundStarted(round=lap):
                return f"Lap {lap} begins."
            case RoundEnded(round=lap):
                return f"Lap {lap} is over." if lap else None
            case TurnEnded():
                return f"{name} passes the dice."
            case own.Drank():
                return self.forfeit(event, [event.seat])
            case own.Shed():
                return f"{name} sheds the hat."
            case own.Crowned(cause=cause, by=by):
                return CROWNED[cause].format(name=name, by=self.cast.name(by))
            case own.Gave(to=to):
                dice = "the dice" if len(to) == 1 else "one die each"
                return f"{name} gives {dice} to {self.cast.names(to)}."
            case own.RaceStarted(gesture=gesture, seats=seats):
                return f"Everyone {'races to put' if seats else 'puts'} {GESTURES[gesture]}!"
            case own.Reacted(last=last):
                return f"{name} owns up to being last." if last else f"{name} is safe."
            case own.Called():
                return f"{name} calls on the Three Man."
            case own.Reversed(direction=direction):
                return f"Turns now go {direction}."
        return super().sentence(event)

    def forfeit(self, drank: own.Drank, seats: Sequence[int], count: int = 1) -> str:
        """Each of `seats` takes one like this, `count` times."""
        verbs = ("is spared", "are each spared") if drank.spared else ("takes", "each take")
        length = f" for {counted(drank.seconds, 'second')}" if drank.seconds else ""
        again = f", {times(count)}" if count > 1 else ""
        what = f"one {isolated(self.rules['forfeit_name'])}{length}"
        return f"{self.cast.do(seats, *verbs)} {what} {BECAUSE[drank.cause]}{again}."

    def task(self, awaited: Mapping[str, Any], state: Mapping[str, Any]) -> str:
        if race := state["race"]:
            return f"put {GESTURES[race['gesture']]}"
        if gift := state["gift"]:
            dice = "die" if awaited["dice"] == 1 else "dice"
            return f"roll the {dice} that {self.cast.name(gift['giver'])} gave them"
        return {
            "opening": "roll one die, to find the Three Man",
            "give": "give the dice away",
            "crown": "crown a new Three Man",
        }.get(state["phase"], "roll")
