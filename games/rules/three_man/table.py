"""The 21 rows that say what each throw does, and the effects that a row is made of."""

from collections.abc import Iterator, Mapping

from games.rules.options import Effect
from games.rules.value import Dice
from games.rules.wording import times

Row = tuple[str, ...]
Table = Mapping[str, Row]

MOST_EFFECTS = 24
MOST_REPEATS = 12
WHO, THEN = "Who takes a forfeit", "Then"

#: In the order in which a row is played. Only its forfeits keep the order that they are written in.
EFFECTS = {
    effect.name: effect
    for effect in (
        Effect("three_man", "Three Man", "Whoever wears the hat.", WHO, MOST_REPEATS),
        Effect("left", "Left", "The player on the roller's left.", WHO, MOST_REPEATS),
        Effect("right", "Right", "The player on the roller's right.", WHO, MOST_REPEATS),
        Effect("across", "Across", "The player opposite the roller.", WHO, MOST_REPEATS),
        Effect("roller", "Roller", "Whoever threw the dice.", WHO, MOST_REPEATS),
        Effect("social", "Everyone", "The whole table, with the roller.", WHO, MOST_REPEATS),
        Effect("others", "Everyone else", "All but the roller.", WHO, MOST_REPEATS),
        Effect("take_hat", "Take the hat", "The roller becomes the Three Man.", THEN),
        Effect("hand_out", "Hand out", "The roller says who takes each one.", THEN, MOST_REPEATS),
        Effect("thumb", "Thumb race", "The last thumb on the table loses.", THEN, 1, ("nose",)),
        Effect("nose", "Nose race", "The last finger to a nose loses.", THEN, 1, ("thumb",)),
        Effect("give", "Give the dice", "Others throw them, and take what they throw.", THEN),
        Effect("reverse", "Reverse", "Turns go the other way round.", THEN),
        Effect("pass", "Pass the turn", "The next player throws.", THEN),
    )
}
DRINKS = tuple(name for name, effect in EFFECTS.items() if effect.group == WHO)
RACES = ("thumb", "nose")

# fmt: off
DEFAULT_TABLE: Table = {
    "1:1": ("give",), "1:2": ("three_man",), "1:3": ("three_man",),
    "1:4": ("thumb",), "1:5": ("nose",), "1:6": ("left",),
    "2:2": ("give",), "2:3": ("three_man",), "2:4": ("pass",), "2:5": ("left",), "2:6": ("pass",),
    "3:3": ("three_man", "give"), "3:4": ("three_man", "left"),
    "3:5": ("three_man",), "3:6": ("three_man", "social"),
    "4:4": ("give",), "4:5": ("social",), "4:6": ("pass",),
    "5:5": ("give",), "5:6": ("right",),
    "6:6": ("give",),
}
# fmt: on
#: Any 3, or a 1 and a 2.
DEFAULT_SHED_ON = ("1:2", "1:3", "2:3", "3:3", "3:4", "3:5", "3:6")


def key_of(dice: Dice) -> str:
    return f"{min(dice)}:{max(dice)}"


def in_playing_order(row: Row) -> Row:
    return tuple(sorted(row, key=list(EFFECTS).index))


def row_faults(row: Row) -> Iterator[str]:
    if len(row) > MOST_EFFECTS:
        yield f"A row has at most {MOST_EFFECTS} effects, and this one has {len(row)}."
    elif not set(row) <= set(EFFECTS):
        yield f"No such effect. Use {', '.join(EFFECTS)}."
    elif set(RACES) <= set(row):
        yield "A row has at most one race. Choose the thumb or the nose."
    else:
        for name, effect in EFFECTS.items():
            if row.count(name) > effect.most:
                yield f"A row has “{effect.label}” at most {times(effect.most)}."
