"""Cutting what the screen shows into slides. The sizes are those of screen.css, at 1920 by 1080."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from games.pages.named_rounds import NamedRound, NamedTournament

HEIGHT, LINE, AROUND_A_TABLE, COLUMNS = 900, 46, 82, 3
ROWS, ROWS_ABOVE_THE_CODE = 16, 10
NAMES_BESIDE_THE_CODE = 32
#: Few enough tables, and small enough, to be drawn half as large again.
FEW_TABLES, SMALL_TABLE = 4, 5
#: Of a larger bracket, only the later rounds are legible from across a room.
MOST_IN_A_BRACKET = 16


@dataclass(frozen=True)
class Slide:
    #: Its template in screen/.
    kind: str
    title: str = ""
    entries: Sequence[Any] = ()
    large: bool = False
    #: The round whose tables it shows.
    round: NamedRound | None = None

    @property
    def template(self) -> str:
        return f"screen/{self.kind}.html"


def slides(kind: str, title: str, entries: Sequence[Any], most: int) -> list[Slide]:
    """As few as will hold them, and evenly filled."""
    count = ceil(len(entries) / most)
    each = ceil(len(entries) / count) if count else most
    return [Slide(kind, title, entries[at : at + each]) for at in range(0, len(entries), each)]


def table_slides(drawn: NamedRound, following: NamedRound | None) -> list[Slide]:
    """A round that has started takes turns with the tables still out from the one before."""
    if following is None:
        return _round_slides(drawn)
    stragglers = replace(drawn, tables=drawn.tables_out, byes=[])
    return _round_slides(following) + _round_slides(stragglers)


def _round_slides(drawn: NamedRound) -> list[Slide]:
    tallest = max((len(table.people) for table in drawn.tables), default=2)
    byes = [{"byes": drawn.byes[at : at + tallest]} for at in range(0, len(drawn.byes), tallest)]
    cards = [*drawn.tables, *byes]
    if len(cards) <= FEW_TABLES and tallest <= SMALL_TABLE:
        return [Slide("tables", entries=cards, large=True, round=drawn)]
    most = COLUMNS * (HEIGHT // (AROUND_A_TABLE + LINE * tallest))
    return [replace(slide, round=drawn) for slide in slides("tables", "", cards, most)]


def bracket_slides(named: NamedTournament) -> list[Slide]:
    legible = [each for each in named.bracket if _size(each.drawn) <= MOST_IN_A_BRACKET]
    columns = [*legible, *named.rounds_to_come()] if legible else []
    return [Slide("bracket", entries=columns)] if len(columns) > 1 else []


def _size(drawn: NamedRound) -> int:
    return sum(len(table.people) for table in drawn.tables) + len(drawn.byes)
