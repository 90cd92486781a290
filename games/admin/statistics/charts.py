"""Small charts that read on a phone, laid out for the SVG in admin/statistics/chart.html."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.admin.leagues.chart import round_marks

LEFT, RIGHT, TOP, BOTTOM = 38, 332, 10, 150
#: Higher totals are rare, and are drawn only as far as the member has had them.
TOTALS_ALWAYS_DRAWN = 15


@dataclass(frozen=True)
class Chart:
    description: str
    #: Where each mark on an axis is, and what it says. Those across have their text's anchor too.
    up: list[tuple[float, str]]
    across: list[tuple[float, str, str]]
    line: list[tuple[float, float]]
    #: Each one's x, y, width and height.
    bars: list[tuple[float, float, float, float]] = field(default_factory=list)


def line_chart(
    description: str, values: Sequence[float], ends: tuple[str, str], *, shares: bool = False
) -> Chart:
    """Evenly spaced, between two labels. `shares` are drawn from 0% to 100%."""
    marks = [0, 0.25, 0.5, 0.75, 1] if shares else round_marks(list(values))
    step = (RIGHT - LEFT) / max(len(values) - 1, 1)
    return Chart(
        description,
        [(_height(mark, marks), f"{mark:.0%}" if shares else f"{mark:g}") for mark in marks],
        [(LEFT, ends[0], "start"), (RIGHT, ends[1], "end")],
        [(round(LEFT + n * step, 1), _height(value, marks)) for n, value in enumerate(values)],
    )


def spread_chart(description: str, counts: Sequence[int], perfect: Sequence[float]) -> Chart:
    """Bars for the counts of each total, and a line for perfect play's."""
    totals = range(max(TOTALS_ALWAYS_DRAWN, *(t for t, count in enumerate(counts) if count)) + 1)
    # Up to four at least, so that the axis counts whole turns.
    marks, width = round_marks([0, 4, *counts, *perfect]), (RIGHT - LEFT) / len(totals)
    middles = [round(LEFT + (total + 0.5) * width, 1) for total in totals]
    tops = [_height(counts[total], marks) for total in totals]
    return Chart(
        description,
        [(_height(mark, marks), f"{mark:g}") for mark in marks],
        [(middles[total], str(total), "middle") for total in totals[::5]],
        [(middles[total], _height(perfect[total], marks)) for total in totals],
        [
            (round(middle - 0.4 * width, 1), top, round(0.8 * width, 1), round(BOTTOM - top, 1))
            for middle, top in zip(middles, tops, strict=True)
        ],
    )


def _height(value: float, marks: Sequence[float]) -> float:
    return round(BOTTOM - (BOTTOM - TOP) * (value - marks[0]) / (marks[-1] - marks[0]), 1)
