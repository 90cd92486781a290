"""The house rules of Three Man."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from games.rules.options import Fault, GameRules, option
from games.rules.three_man.table import (
    DEFAULT_SHED_ON,
    DEFAULT_TABLE,
    MOST_EFFECTS,
    Row,
    Table,
    row_faults,
)

LONGEST_NOTE = 60
NO_SUCH_ROLL = 'No such roll. Write two faces with the lower first, such as "2:5".'


class ThreeManRules(GameRules, frozen=True):
    """The options of Three Man."""

    laps: Annotated[
        Annotated[int, Meta(ge=1, le=99)] | None,
        option("Laps", "The match ends after this many laps. Empty means when the host ends it."),
    ] = None
    forfeit_name: Annotated[
        str,
        Meta(min_length=1, max_length=20),
        option("Name of a forfeit", "The word that players see, such as drink, point or press-up."),
    ] = "drink"
    drink_cap: Annotated[
        Annotated[int, Meta(ge=1, le=999)] | None,
        option(
            "Cap on forfeits", "A player with this many is spared any more. Empty means no cap."
        ),
    ] = None
    opening: Annotated[
        Literal["one_die", "chosen", "none"],
        option(
            "The first Three Man",
            "How the hat finds its first head.",
            one_die="The first to roll a 3 on one die",
            chosen="Named by the first player",
            none="Nobody: the hat starts on the table",
        ),
    ] = "one_die"
    after_shed: Annotated[
        Literal["crown", "table"],
        option(
            "Where a shed hat goes",
            "From the table, the hat goes to the next roller whose throw is for the Three Man.",
            crown="To a player whom the Three Man picks",
            table="On the table",
        ),
    ] = "crown"
    shed_drink: Annotated[
        Literal["nobody", "old", "new"],
        option(
            "Who pays for the shedding throw",
            "Who takes the Three Man's forfeits for the throw that sheds the hat.",
            nobody="Nobody",
            old="The old Three Man",
            new="The new Three Man",
        ),
    ] = "nobody"
    newcomer_hat: Annotated[
        bool,
        option("Late arrivals get the hat", "Whoever sits down during play becomes the Three Man."),
    ] = False
    give_in: Annotated[
        Literal["seconds", "drinks"],
        option(
            "Given dice count",
            "What a player takes for the number that they throw with given dice.",
            seconds="Seconds: one forfeit, that long",
            drinks="Forfeits: that many",
        ),
    ] = "seconds"
    backfire: Annotated[
        Literal["sum", "none", "doubled", "throw_doubled"],
        option(
            "When given dice match",
            "Whether a give backfires on the giver, and how badly.",
            sum="The giver takes their sum",
            none="Nothing special",
            doubled="The giver takes twice their sum",
            throw_doubled="The giver throws again, and takes double",
        ),
    ] = "sum"
    races: Annotated[
        bool,
        option("Races", "Without them, thumb and nose are announced and cost nobody a forfeit."),
    ] = True
    call_limit: Annotated[
        Annotated[int, Meta(ge=0, le=99)] | None,
        option("Calls per lap", "How often each player may call in a lap. Empty means no limit."),
    ] = None
    fouls: Annotated[
        Literal["off", "drink", "hat"],
        option(
            "Fouls",
            "For dice off the table, or for breaking a rule that the table has made up.",
            off="Not counted",
            drink="One forfeit",
            hat="One forfeit, and the hat for dropped dice",
        ),
    ] = "off"
    table: Annotated[
        dict[str, Row],
        Meta(extra={"most": MOST_EFFECTS}),
        option("What each roll does", "Rows that replace the usual ones."),
    ] = {}
    shed_on: Annotated[
        tuple[str, ...] | None,
        Meta(extra={"null_means": DEFAULT_SHED_ON}),
        option("Sheds the hat", "The Three Man loses the hat by throwing this."),
    ] = None
    notes: Annotated[
        dict[str, Annotated[str, Meta(extra_json_schema={"maxLength": LONGEST_NOTE})]],
        Meta(extra={"kind": "notes", "most": LONGEST_NOTE}),
        option("Note", "Announced with the throw. With a race, it is what everyone races to do."),
    ] = {}

    @property
    def rows(self) -> Table:
        return {**DEFAULT_TABLE, **self.table}

    @property
    def shedding_rows(self) -> tuple[str, ...]:
        return DEFAULT_SHED_ON if self.shed_on is None else self.shed_on

    def note_on(self, key: str) -> str | None:
        return self.notes.get(key, "").strip() or None

    def faults(self) -> Iterator[Fault]:
        if not self.forfeit_name.strip() or not _is_plain(self.forfeit_name):
            yield Fault(("forfeit_name",), "Give a word, with no control characters.")
        yield from self._faults_by_row()
        yield from self._contradictions()

    def _faults_by_row(self) -> Iterator[Fault]:
        for key, row in self.table.items():
            for detail in row_faults(row) if key in DEFAULT_TABLE else [NO_SUCH_ROLL]:
                yield Fault(("table", key), detail)
        for place, key in enumerate(self.shedding_rows):
            if key not in DEFAULT_TABLE:
                yield Fault(("shed_on", str(place)), NO_SUCH_ROLL)
            elif key in self.shedding_rows[:place]:
                yield Fault(("shed_on", str(place)), "Name each roll once.")
        for key, note in self.notes.items():
            if key not in DEFAULT_TABLE:
                yield Fault(("notes", key), NO_SUCH_ROLL)
            elif len(note) > LONGEST_NOTE or len(note.splitlines()) > 1 or not _is_plain(note):
                yield Fault(
                    ("notes", key), f"A note is one line of up to {LONGEST_NOTE} characters."
                )

    def _contradictions(self) -> Iterator[Fault]:
        rows = self.rows.values()
        if not any("pass" in row and "reverse" not in row for row in rows):
            yield Fault(
                ("table",),
                "Some row must pass without reverse, or the turn never gets round the table.",
            )
        if self.after_shed == "table" and self.shed_drink == "new":
            yield Fault(
                ("after_shed",),
                "A hat that is shed onto the table makes no new Three Man, so there is none to "
                "take that throw's forfeits. Give them to nobody, or to the old Three Man.",
            )
        if not any("three_man" in row or "take_hat" in row for row in rows):
            stuck = (
                "The hat would lie on the table for ever. Have some row name the Three Man, or "
                "make the roller take the hat."
            )
            if self.opening == "none":
                yield Fault(("opening",), stuck)
            if self.after_shed == "table":
                yield Fault(("after_shed",), stuck)


def _is_plain(text: str) -> bool:
    """Free of control characters, and of halves of surrogate pairs, which cannot be stored."""
    return not any(c < " " or "\x7f" <= c <= "\x9f" or "\ud800" <= c <= "\udfff" for c in text)
