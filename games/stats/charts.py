"""Laying a chart out for SVG. Each page's template draws it, with charts/axes.html."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Frame(NamedTuple):
    """The edges of the plot, inside the labels."""

    left: int
    right: int
    top: int
    bottom: int


@dataclass(frozen=True)
class Axes:
    """Values go up from the first of `marks` to the last, and across in so many even `steps`."""

    frame: Frame
    marks: Sequence[float]
    steps: int
    label: Callable[[float], str] = "{:g}".format

    def x(self, step: float) -> float:
        left, right, _, _ = self.frame
        return round(left + (right - left) * step / max(self.steps, 1), 1)

    def y(self, value: float) -> float:
        _, _, top, bottom = self.frame
        share = (value - self.marks[0]) / (self.marks[-1] - self.marks[0])
        return round(bottom - (bottom - top) * share, 1)

    def line(self, points: Iterable[tuple[float, float]]) -> str:
        """The `points` of a polyline, from each one's step and value."""
        return " ".join(f"{self.x(step)},{self.y(value)}" for step, value in points)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        return [(self.y(mark), self.label(mark)) for mark in self.marks]


def round_marks(values: Sequence[float]) -> list[float]:
    """About five round numbers that span the values."""
    low, high = min(values), max(*values, min(values) + 1)
    unit = 10 ** math.floor(math.log10((high - low) / 5))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times * 5 >= high - low)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
