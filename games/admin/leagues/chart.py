"""Ratings over time, laid out for the SVG in admin/leagues/chart.html."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo

History = Sequence[tuple[datetime, float]]

LEFT, RIGHT, TOP, BOTTOM = 44, 590, 14, 250
LABEL_HEIGHT = 15
#: More would not show at this width.
MOST_POINTS = 200


@dataclass(frozen=True)
class Line:
    name: str
    rating: float
    points: str
    end: tuple[float, float]
    label_y: float


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    #: Where each mark on an axis is, and what it says.
    ratings: list[tuple[float, str]]
    days: list[tuple[float, str]]


def rating_chart(players: Sequence[tuple[str, History]], zone: tzinfo) -> Chart | None:
    """Matches are evenly spaced: by the clock, a weekly night's would all fall in one spot."""
    moments = sorted({at for _, history in players for at, _ in history})
    if len(moments) < 2:
        return None
    xs = {
        at: round(LEFT + (RIGHT - LEFT) * n / (len(moments) - 1), 1) for n, at in enumerate(moments)
    }
    marks = round_marks([rating for _, history in players for _, rating in history])

    def y(rating: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (rating - marks[0]) / (marks[-1] - marks[0]), 1)

    best_first = sorted((each for each in players if each[1]), key=lambda each: -each[1][-1][1])
    labels = _spread([y(history[-1][1]) for _, history in best_first])
    lines = []
    for (name, history), label_y in zip(best_first, labels, strict=True):
        thinned = [*history[: -1 : math.ceil(len(history) / MOST_POINTS)], history[-1]]
        points = [(xs[at], y(rating)) for at, rating in thinned]
        end = (RIGHT, points[-1][1])
        drawn = " ".join(f"{x},{y}" for x, y in [*points, end])
        lines.append(Line(name, history[-1][1], drawn, end, label_y))
    days: dict[str, float] = {}
    for quarter in range(5):
        at = moments[(len(moments) - 1) * quarter // 4]
        local = at.astimezone(zone)
        days.setdefault(f"{local.day} {local:%b %Y}", xs[at])
    return Chart(lines, [(y(m), f"{m:g}") for m in marks], [(x, day) for day, x in days.items()])


def round_marks(values: list[float]) -> list[float]:
    low, high = min(values), max(max(values), min(values) + 1)
    unit = 10 ** math.floor(math.log10((high - low) / 5))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times * 5 >= high - low)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _spread(heights: list[float]) -> list[float]:
    """Moves labels apart, top first, and keeps the last of them on the chart."""
    spread: list[float] = []
    for n, height in enumerate(heights):
        lowest = BOTTOM - (len(heights) - 1 - n) * LABEL_HEIGHT
        spread.append(min(max(height, spread[-1] + LABEL_HEIGHT if spread else TOP), lowest))
    return spread
