"""Three Man in sentences. A forfeit's name is any word at all, so it is never made plural."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

import msgspec

from games.narration.cast import listed
from games.narration.narrator import Narrator
from games.rules.events import Event, RoundEnded, RoundStarted, TurnEnded
from games.rules.three_man import events as own
from games.rules.three_man.options import ThreeManRules
from games.rules.three_man.wording import can_be_timed
from games.rules.wording import counted, times
from players.names import isolated

BECAUSE = {
    "three_man": "as Three Man",
    "left": "for sitting on the roller's left",
    "right": "for sitting on the roller's right",
    "across": "for sitting across from the roller",
    "roller": "as the roller",
    "social": "in the social",
    "others": "with all but the roller",
    "hand_out": "from the roller",
    "thumb": "for losing the race",
    "nose": "for losing the race",
    "give": "on the given dice",
    "backfire": "because the given dice matched",
    "call": "as Three Man",
    "penalty": "for calling while rolling",
    "foul": "for the foul",
}
CROWNED = {
    "opening": "{name} is the Three Man.",
    "crown": "{by} makes {name} the Three Man.",
    "taken": "{name} puts on the hat, and is the Three Man.",
    "foul": "{name} gets the hat too, and is the Three Man.",
    "newcomer": "{name} came last, and is the Three Man.",
    "inherited": "{name} inherits the hat, and is the Three Man.",
    "kept": "{name} keeps the hat.",
}
FOULS = {"dice": "threw the dice off the table", "rule": "broke a rule"}
GESTURES = {"thumb": "a thumb on the table", "nose": "a finger to the nose"}


class ThreeManNarrator(Narrator):
    @cached_property
    def options(self) -> ThreeManRules:
        """An answer that an earlier release stored lacks the later options."""
        return msgspec.convert(self.rules, ThreeManRules)

    def sentences(self, consecutive: Sequence[Event]) -> list[str | None]:
        """A forfeit that is taken twelve times over is told once, by the first of its events."""
        told: list[str | None] = []
        for _, run in groupby(consecutive, type):
            events = list(run)
            untold = Counter(events)
            for event in events:
                if not isinstance(event, own.Drank):
                    told.append(self.sentence(event))
                elif count := untold.pop(event, 0):
                    told.append(self.forfeit(event, [event.seat], count))
                else:
                    told.append(None)
        return told

    def sentence(self, event: Event) -> str | None:
        name = self.cast.name(getattr(event, "seat", None))
        match event:
            case RoundStarted(round=0) if self.options.opening == "chosen":
                return "The first player names the Three Man."
            case RoundStarted(round=0):
                return "The first to roll a 3 is the Three Man."
            case RoundStarted(round=1) if self.options.opening == "none":
                return "Lap 1 begins, with the hat on the table."
            case RoundStarted(round=lap):
                return f"Lap {lap} begins."
            case RoundEnded(round=lap):
                return f"Lap {lap} is over." if lap else None
            case TurnEnded():
                return f"{name} passes the dice."
            case own.Noted(note=note):
                return f"{name}'s throw says {_quoted(note)}."
            case own.Drank():
                return self.forfeit(event, [event.seat])
            case own.Shed() if self.options.after_shed == "table":
                return f"{name} sheds the hat, and puts it on the table."
            case own.Shed():
                return f"{name} sheds the hat."
            case own.Crowned(seat=seat, cause=cause, by=by):
                form = CROWNED["crown" if by not in (None, seat) else cause]
                return form.format(name=name, by=self.cast.name(by))
            case own.HandedOut(to=to):
                shares = (f"{n} to {self.cast.name(seat)}" for seat, n in Counter(to).items())
                return f"{name} hands out {listed(shares)}."
            case own.Gave(to=to):
                dice = "the dice" if len(to) == 1 else "one die each"
                return f"{name} gives {dice} to {self.cast.names(to)}."
            case own.RaceStarted(note=str(note), seats=seats):
                return f"{'Everyone races' if seats else 'All together'}: {_quoted(note)}!"
            case own.RaceStarted(gesture=gesture, seats=seats):
                return f"Everyone {'races to put' if seats else 'puts'} {GESTURES[gesture]}!"
            case own.Reacted(last=last):
                return f"{name} owns up to being last." if last else f"{name} is safe."
            case own.Called():
                return f"{name} calls on the Three Man."
            case own.Fouled(cause=cause, by_host=by_host):
                return f"Foul: {'the host says that ' * by_host}{name} {FOULS[cause]}."
            case own.Reversed(direction=direction):
                return f"Turns now go {direction}."
        return super().sentence(event)

    def forfeit(self, drank: own.Drank, seats: Sequence[int], count: int = 1) -> str:
        """Each of `seats` takes one like this, `count` times."""
        verbs = ("is spared", "are each spared") if drank.spared else ("takes", "each take")
        takes = f"{self.cast.do(seats, *verbs)} one {isolated(self.options.forfeit_name)}"
        why = BECAUSE[drank.cause] + (f", {times(count)}" if count > 1 else "")
        seconds = counted(drank.seconds, "second")
        if drank.seconds and can_be_timed(self.options):
            return f"{takes} for {seconds} {why}."
        if drank.seconds and not drank.spared:
            return f"{takes} {why}, which adds {seconds} to their tally."
        return f"{takes} {why}."

    def task(self, awaited: Mapping[str, Any], state: Mapping[str, Any]) -> str:
        if race := state["race"]:
            note = state.get("note")
            return f"race: {_quoted(note)}" if note else f"put {GESTURES[race['gesture']]}"
        if (gift := state["gift"]) and awaited["seat"] == gift["giver"]:
            return "roll again and take double, because the given dice matched"
        if gift:
            dice = "die" if awaited["dice"] == 1 else "dice"
            return f"roll the {dice} that {self.cast.name(gift['giver'])} gave them"
        if count := awaited.get("count"):
            word = self.options.forfeit_name
            many = f"{count} {'drinks' if word == 'drink' else 'forfeits'}"
            return f"hand out {many if count > 1 else 'one ' + isolated(word)}"
        if state["phase"] == "opening" and self.options.opening == "chosen":
            return "name the first Three Man"
        return {
            "opening": "roll one die, to find the Three Man",
            "give": "give the dice away",
            "crown": "crown a new Three Man",
        }.get(state["phase"], "roll")


def _quoted(note: str) -> str:
    return f"“{isolated(note)}”"
