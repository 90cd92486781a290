"""Rules to start from, after the ways in which tables commonly differ.

Each has a number of laps, so that a match ends by itself.
"""

from games.rules.options import Preset

#: Beside the 3s and the doubles, only 7 and 11 count.
SEVEN_AND_ELEVEN = {"1:4": ["pass"], "1:5": ["pass"], "4:5": ["pass"], "3:6": ["three_man"]}
#: A double hands out as many as one of its dice shows.
DOUBLES_HAND_OUT = {
    **{f"{face}:{face}": ["hand_out"] * face for face in range(1, 7)},
    "3:3": ["three_man"] * 2 + ["hand_out"] * 3,
}

PRESETS = (
    Preset(
        "quick-start",
        "Quick start",
        "Little to remember: 3s for the Three Man, 7 to the left and 11 to the right. A double "
        "hands out the number on one die. No races and no calls.",
        {"laps": 5, "call_limit": 0, "table": SEVEN_AND_ELEVEN | DOUBLES_HAND_OUT},
    ),
    Preset(
        "loose-hat",
        "Loose hat",
        "The hat starts on the table, and goes back there when it is shed. The next 3 picks it "
        "up, and so does a roller who drops the dice. Doubles hand out drinks.",
        {
            "laps": 5,
            "opening": "none",
            "after_shed": "table",
            "fouls": "hat",
            "call_limit": 0,
            "table": {"4:5": ["pass"], "3:6": ["three_man"]} | DOUBLES_HAND_OUT,
        },
    ),
    Preset(
        "ace-deuce",
        "Ace-deuce",
        "Throw a 1 and a 2, and the hat is yours until somebody else does. Given dice count "
        "drinks, and a double 6 makes a new rule.",
        {
            "laps": 5,
            "opening": "chosen",
            "shed_on": [],
            "give_in": "drinks",
            "fouls": "drink",
            "call_limit": 0,
            "table": SEVEN_AND_ELEVEN | {"1:2": ["take_hat"], "6:6": []},
            "notes": {"6:6": "Make up a rule"},
        },
    ),
    Preset(
        "thumb-master",
        "Thumb Master",
        "7 goes right, 9 across, 10 to everyone and 11 left. A 1 and a 4 make the roller Thumb "
        "Master, and whoever is last to copy their thumb takes a foul.",
        {
            "laps": 5,
            "fouls": "drink",
            "table": {
                "1:6": ["right"],
                "2:5": ["right"],
                "3:4": ["three_man", "right"],
                "3:6": ["three_man", "across"],
                "4:5": ["across"],
                "4:6": ["social"],
                "5:5": ["social", "give"],
                "5:6": ["left"],
                "1:4": [],
                "1:5": ["pass"],
            },
            "notes": {"1:4": "The roller is now the Thumb Master"},
        },
    ),
    Preset(
        "open-door",
        "Open door",
        "For a party that keeps growing: whoever sits down last wears the hat. Given dice count "
        "drinks, and if they match, the giver throws again for double.",
        {
            "laps": 5,
            "opening": "chosen",
            "newcomer_hat": True,
            "give_in": "drinks",
            "backfire": "throw_doubled",
            "call_limit": 0,
            "table": {"1:4": ["pass"], "1:5": ["pass"]},
        },
    ),
    Preset(
        "kitchen-table",
        "Kitchen table",
        "For any age, with points and nothing to pour. Race to pull a face, hand out points on a "
        "double, and try to end with the fewest.",
        {
            "laps": 3,
            "forfeit_name": "point",
            "give_in": "drinks",
            "call_limit": 0,
            "table": {"4:5": ["others"], "2:6": ["reverse", "pass"]} | DOUBLES_HAND_OUT,
            "notes": {"1:5": "Pull a face"},
        },
    ),
)
