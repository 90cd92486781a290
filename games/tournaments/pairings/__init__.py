"""Who sits with whom: a pure function of a brief and a seed, whose searches count their steps.

Long searches give other requests a turn as they go, which changes nothing that they find.
"""

import numpy as np

from games.tournaments.pairings.brief import Brief, Draw
from games.tournaments.pairings.knockout import draw_knockout
from games.tournaments.pairings.mixer import draw_mixer
from games.tournaments.pairings.swiss import draw_swiss

FORMATS = {"mixer": draw_mixer, "swiss": draw_swiss, "knockout": draw_knockout}


def draw(brief: Brief, seed: int) -> Draw:
    return FORMATS[brief.format](brief, np.random.default_rng(seed))
