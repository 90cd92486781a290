"""The house rules of Threes."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from games.rules.options import Fault, GameRules, option


class ThreesRules(GameRules, frozen=True):
    """The options of Threes."""

    scoring: Annotated[
        Literal["tally", "lives", "total"],
        option(
            "Scoring",
            "What a round decides, and so how the match is won.",
            tally="Marks: the lowest total earns a mark",
            lives="Lives: the highest total loses a life",
            total="Sum: the totals of all rounds are added up",
        ),
    ] = "tally"
    target: Annotated[
        int,
        Meta(ge=1, le=99),
        option("Target", "Marks to win, lives for each player, or rounds to play."),
    ] = 3
    ties: Annotated[
        Literal["roll_off", "replay", "share"],
        option(
            "Ties",
            "What happens when the deciding total is tied. Scoring by sum always rolls off.",
            roll_off="The tied players roll off",
            replay="The round is played again",
            share="Each tied player earns the mark, or loses the life",
        ),
    ] = "roll_off"
    five_sixes: Annotated[
        Literal["off", "first_roll", "any"],
        option(
            "Five 6s",
            "A moon wins the round at once; with lives it counts as -1, and in a sum as 0.",
            off="Nothing special",
            first_roll="A moon, if all five come in one throw",
            any="A moon, however they come",
        ),
    ] = "off"
    first_opener: Annotated[
        Literal["first_seat", "high_die"],
        option(
            "First to play",
            "Who opens the first round. Opening is a small handicap.",
            first_seat="The first seat",
            high_die="Whoever rolls the highest die",
        ),
    ] = "first_seat"
    next_opener: Annotated[
        Literal["winner", "rotate"],
        option(
            "Next to open",
            "Who opens each later round.",
            winner="Whoever did best in the last round",
            rotate="The player to the left of the last opener",
        ),
    ] = "winner"
    zero_face: Annotated[
        int,
        Meta(ge=1, le=6),
        option("Face that counts nothing", "Usually the 3, which gives the game its name."),
    ] = 3
    must_keep_zeros: Annotated[
        bool,
        option("Zeros must be kept", "Every die of a throw that counts nothing has to be kept."),
    ] = False

    def faults(self) -> Iterator[Fault]:
        if self.scoring == "total" and self.ties != "roll_off":
            yield Fault(
                ("ties",),
                "When totals are added up, a tied round stands and only the final sum is rolled "
                "off. Let the tied players roll off.",
            )
