"""Who sits with whom: a pure function of a brief and a seed, whose searches count their steps.

Long searches give other requests a turn as they go, which changes nothing that they find.
"""

from dataclasses import replace

import numpy as np

from games.tournaments.pairings.brief import Brief, Draw
from games.tournaments.pairings.knockout import draw_knockout
from games.tournaments.pairings.mixer import draw_mixer
from games.tournaments.pairings.swiss import draw_swiss

FORMATS = {"mixer": draw_mixer, "swiss": draw_swiss, "knockout": draw_knockout}


def draw(brief: Brief, seed: int) -> Draw:
    return FORMATS[brief.format](brief, np.random.default_rng(seed))


def draw_all(brief: Brief, seed: int) -> list[Draw]:
    """Each of the rounds that are left, as they would be drawn if nobody came or went."""
    draws = [draw(brief, seed)]
    while brief.rounds_left > 1:
        past, plan = (*brief.past, draws[-1].seating), draws[-1].plan
        brief = replace(brief, past=past, plan=plan, rounds_left=brief.rounds_left - 1)
        draws.append(draw(brief, seed + len(draws)))
    return draws
