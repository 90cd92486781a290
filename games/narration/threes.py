"""Threes in sentences."""

from collections.abc import Mapping
from typing import Any

from games.narration.cast import listed
from games.narration.narrator import Narrator
from games.rules.events import Event, RoundStarted
from games.rules.threes.events import Kept, RollOff, ThreesRoundEnded, ThreesTurnEnded
from games.rules.wording import counted


class ThreesNarrator(Narrator):
    def sentence(self, event: Event) -> str | None:
        name = self.cast.name(getattr(event, "seat", None))
        match event:
            case RoundStarted(round=0):
                return "Everyone rolls one die, and the highest opens."
            case RoundStarted(round=number):
                return f"Round {number} begins."
            case Kept(faces=faces):
                return f"{name} keeps {'a ' if len(faces) == 1 else ''}{listed(faces)}."
            case ThreesTurnEnded(moon=True):
                return f"{name} shoots the moon with five 6s!"
            case ThreesTurnEnded(total=total):
                return f"{name} totals {total}."
            case RollOff(seats=seats):
                return f"{self.cast.names(seats)} are tied, and roll off."
            case ThreesRoundEnded():
                return self._verdict(event)
        return super().sentence(event)

    def task(self, awaited: Mapping[str, Any], state: Mapping[str, Any]) -> str:
        if state["phase"] == "opening":
            return "roll one die, to see who opens"
        if state["phase"] == "roll":
            where = " in the roll-off" if state["roll_off"] else ""
            return f"roll {counted(awaited['dice'], 'die', 'dice')}{where}"
        if len(state["rolled"]) == 1:
            return "keep the last die"
        if awaited.get("must_keep"):
            return f"keep every {self.rules['zero_face']}, and any other dice"
        return "keep at least one die"

    def _verdict(self, ended: ThreesRoundEnded) -> str:
        if ended.round == 0:
            return "The opening is decided."
        if ended.losers:
            lost = f"{self.cast.do(ended.losers, 'loses', 'each lose')} a life."
            out = [seat for seat in ended.losers if not ended.scores[seat]]
            return f"{lost} {self.cast.do(out, 'is', 'are')} out." if out else lost
        if not ended.winners:
            return "The round is tied, and is played again."
        if self.rules["scoring"] == "tally":
            return f"{self.cast.do(ended.winners, 'earns', 'each earn')} a mark."
        return f"{self.cast.do(ended.winners, 'has', 'share')} the lowest total of the round."
