"""The shape of a game's rules when they are told in plain sentences."""

from dataclasses import dataclass

from games.rules.options import GameRules
from games.rules.value import Dice


@dataclass(frozen=True)
class Section:
    title: str
    sentences: list[str]


@dataclass(frozen=True)
class TableRow:
    dice: Dice
    cells: tuple[str, ...]
    #: A house rule has replaced the usual row.
    changed: bool


@dataclass(frozen=True)
class Wording:
    """`aim` can stand alone. A game that looks its throws up has a `table`, under `headings`."""

    aim: str
    sections: list[Section]
    headings: tuple[str, ...] = ()
    table: tuple[TableRow, ...] = ()


def dice_of(roll: str) -> Dice:
    """The faces of a roll that is written as a row's key, such as "2:5"."""
    return tuple(int(face) for face in roll.split(":"))


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def clock_sections(rules: GameRules) -> list[Section]:
    if rules.move_seconds is None:
        return []
    sentence = (
        f"With the server's dice, you have {counted(rules.move_seconds, 'second')} for a move. "
        "Then a plain move is made for you, and after three in a row you leave the match."
    )
    return [Section("The clock", [sentence])]
