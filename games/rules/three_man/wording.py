"""The rules of Three Man as plain sentences.

A forfeit's name is any word at all, so it always follows "one" and is never made plural.
"""

from collections import Counter
from collections.abc import Iterator

from games.rules.three_man.options import ThreeManRules
from games.rules.three_man.table import (
    DEFAULT_SHED_ON,
    DEFAULT_TABLE,
    DRINKS,
    EFFECTS,
    RACES,
    in_playing_order,
)
from games.rules.wording import Section, TableRow, Wording, clock_sections, counted, dice_of, times

OPENINGS = {
    "one_die": "Roll one die each, clockwise, until someone rolls a 3. They are the Three Man, and "
    "wear the hat. The player on their left has the first turn.",
    "chosen": "The first player names the Three Man, and may name themselves. The Three Man wears "
    "the hat, and the player on their left has the first turn.",
    "none": "The hat starts on the table, and the first player has the first turn.",
}
BACKFIRES = {
    "sum": "If the dice match, the roller takes it instead, for their sum.",
    "none": "It makes no difference if the dice match.",
    "doubled": "If the dice match, the roller takes it instead, for twice their sum.",
    "throw_doubled": "If the dice match, the roller throws both again and takes it instead, for "
    "twice that throw.",
}
SHED_FORFEITS = {
    "nobody": "Nobody takes the Three Man's forfeits for that throw.",
    "old": "The old Three Man still takes the Three Man's forfeits for that throw.",
    "new": "The new Three Man takes the Three Man's forfeits for that throw.",
}


def three_man_wording(rules: ThreeManRules) -> Wording:
    used = {effect for row in rules.rows.values() for effect in row}
    ends = f"after {counted(rules.laps, 'lap')}" if rules.laps else "when the host says so"
    sections = [
        Section("To start", [OPENINGS[rules.opening]]),
        Section("Your turn", list(_turn(rules, used))),
        Section("Giving the dice", list(_giving(rules)) if "give" in used else []),
        Section("Races", list(_races(rules))),
        Section("Shedding the hat", list(_shedding(rules, used))),
        Section("The hat on the table", list(_hat_on_the_table(rules, used))),
        Section("Calls", list(_calls(rules))),
        Section("Fouls", list(_fouls(rules))),
        Section(
            "Leaving", ["Leave when you like. A leaver's hat goes to the player on their left."]
        ),
        Section("Arriving late", ["The last to sit down gets the hat."] * rules.newcomer_hat),
        *clock_sections(rules),
    ]
    has_notes = any(map(rules.note_on, rules.notes))
    return Wording(
        aim=f"Throw two dice and do what the table says. Nobody wins, and play ends {ends}.",
        sections=[section for section in sections if section.sentences],
        headings=(f"Who takes one {rules.forfeit_name}", "Then", *["Note"] * has_notes),
        table=tuple(_table_row(rules, key, has_notes) for key in DEFAULT_TABLE),
    )


def can_be_timed(rules: ThreeManRules) -> bool:
    """A drink lasts some seconds. A point does not, so its seconds are only a second tally."""
    return rules.forfeit_name == "drink"


def _table_row(rules: ThreeManRules, key: str, has_notes: bool) -> TableRow:
    row, note = rules.rows[key], rules.note_on(key)
    who, then = [], []
    for name, count in Counter(in_playing_order(row)).items():
        label = EFFECTS[name].label
        if name in DRINKS:
            who.append(label if count == 1 else f"{label} {times(count)}")
        elif name == "hand_out":
            then.append(f"{label} {count}")
        else:
            then.append("Race" if note and name in RACES else label)
    cells = (", ".join(who), ", ".join(then).capitalize(), *[note or ""] * has_notes)
    return TableRow(dice_of(key), cells, bool(note) or sorted(row) != sorted(DEFAULT_TABLE[key]))


def _turn(rules: ThreeManRules, used: set[str]) -> Iterator[str]:
    yield "Keep throwing until a row passes the turn. Left and right are the roller's neighbours."
    if "across" in used:
        yield "Across is the player opposite; of two, the first going clockwise."
    if "hand_out" in used:
        yield "Share what you hand out among the others as you like."
    yield "A lap ends when everyone has had a turn."
    if "reverse" in used:
        yield "Turns go clockwise until a reverse, which does not swap left and right."
    if rules.drink_cap:
        yield f"Anyone who has taken {counted(rules.drink_cap, 'forfeit')} is spared any more."


def _giving(rules: ThreeManRules) -> Iterator[str]:
    yield "Hand both dice to one other player, or one each to two."
    if rules.give_in == "drinks":
        yield f"Each takes one {rules.forfeit_name} for every pip that they throw."
    elif can_be_timed(rules):
        yield f"Each takes one {rules.forfeit_name} for as many seconds as they throw."
    else:
        yield f"Each takes one {rules.forfeit_name}, and adds the throw to their tally of seconds."
    yield f"{BACKFIRES[rules.backfire]} No row applies."


def _races(rules: ThreeManRules) -> Iterator[str]:
    notes = [rules.note_on(key) for key, row in rules.rows.items() if set(row) & set(RACES)]
    if not all(notes):
        yield "Put a thumb on the table, or a forefinger to the side of your nose."
    if any(notes):
        yield "Where a race has a note, do what it says."
    if notes:
        loses = f"The last to do it takes one {rules.forfeit_name}."
        yield loses if rules.races else "Nobody loses."


def _shedding(rules: ThreeManRules, used: set[str]) -> Iterator[str]:
    rolls = [key.replace(":", "-") for key in DEFAULT_TABLE if key in rules.shedding_rows]
    if not rolls:
        yield "No throw sheds the hat. The Three Man takes the forfeits for their own throws too."
        return
    usual = set(rules.shedding_rows) == set(DEFAULT_SHED_ON)
    throws = " or ".join(filter(None, [", ".join(rolls[:-1]), rolls[-1]]))
    who = "whose dice show a 3, or add up to 3," if usual else f"who throws {throws}"
    does = "crowns any other player" if rules.after_shed == "crown" else "puts the hat on the table"
    yield f"A Three Man {who} {does}."
    yield SHED_FORFEITS[rules.shed_drink]
    if "give" in used:
        yield "Given dice shed the hat too, and cost only what they show."
        if not usual:
            yield "One die sheds it only if every roll with that face would."


def _hat_on_the_table(rules: ThreeManRules, used: set[str]) -> Iterator[str]:
    if rules.opening == "none" or (rules.after_shed == "table" and rules.shedding_rows):
        yield "Nobody takes the Three Man's forfeits while the hat lies there."
        rows = "names the Three Man" + (" or takes the hat" if "take_hat" in used else "")
        yield f"The next roller whose row {rows} puts it on, after that row's forfeits."


def _calls(rules: ThreeManRules) -> Iterator[str]:
    if rules.call_limit == 0:
        yield "Nobody may call on the Three Man."
        return
    when = "at any time" if rules.call_limit is None else f"{times(rules.call_limit)} a lap"
    yield f"Anyone else may call on the Three Man {when}, who then takes one {rules.forfeit_name}."
    yield "Call in your own turn, or while holding given dice, and you take it yourself."


def _fouls(rules: ThreeManRules) -> Iterator[str]:
    if rules.fouls == "off":
        return
    yield f"Break a rule that the table has made, and you take one {rules.forfeit_name}."
    hat = ", and the hat too" if rules.fouls == "hat" else ""
    yield f"Throw the dice off the table in your turn, and you take one{hat}. Then throw again."
