"""The admin's charts: a member's, which read on a phone, and the leaders' ratings."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo
from uuid import UUID

from games.leagues.standings.ratings import Ratings
from games.stats.charts import Axes, Frame, round_marks

#: A label under a chart: where it is, what it says, and its text's anchor.
Label = tuple[float, str, str]

SMALL, WIDE = Frame(38, 332, 10, 150), Frame(44, 590, 14, 250)
#: Higher totals are rare, and are drawn only as far as the member has had them.
TOTALS_ALWAYS_DRAWN = 15
NAME_HEIGHT = 15
#: More would not show at this width.
MOST_POINTS = 100


@dataclass(frozen=True)
class Chart:
    """For admin/statistics/chart.html."""

    description: str
    axes: Axes
    labels: list[Label]
    line: str
    #: Each bar's x, y, width and height.
    bars: Sequence[tuple[float, float, float, float]] = ()


def line_chart(
    description: str, values: Sequence[float], ends: tuple[str, str], *, shares: bool = False
) -> Chart:
    """Evenly spaced, between two labels. `shares` are drawn from 0% to 100%."""
    if shares:
        axes = Axes(SMALL, [0, 0.25, 0.5, 0.75, 1], len(values) - 1, "{:.0%}".format)
    else:
        axes = Axes(SMALL, round_marks(values), len(values) - 1)
    labels: list[Label] = [(SMALL.left, ends[0], "start"), (SMALL.right, ends[1], "end")]
    return Chart(description, axes, labels, axes.line(enumerate(values)))


def spread_chart(description: str, counts: Sequence[int], perfect: Sequence[float]) -> Chart:
    """Bars for the counts of each total, and a line for perfect play's."""
    totals = range(max(TOTALS_ALWAYS_DRAWN, *(t for t, count in enumerate(counts) if count)) + 1)
    # Up to four at least, so that the axis counts whole turns.
    axes = Axes(SMALL, round_marks([0, 4, *counts, *perfect]), len(totals))
    width = round(axes.x(0.8) - SMALL.left, 1)
    tops = [axes.y(counts[total]) for total in totals]
    return Chart(
        description,
        axes,
        [(axes.x(total + 0.5), str(total), "middle") for total in totals[::5]],
        axes.line((total + 0.5, perfect[total]) for total in totals),
        [(axes.x(n + 0.1), top, width, round(SMALL.bottom - top, 1)) for n, top in enumerate(tops)],
    )


@dataclass(frozen=True)
class RatingLine:
    name: str
    rating: float
    points: str
    end_y: float
    name_y: float


@dataclass(frozen=True)
class RatingChart:
    """For admin/leagues/chart.html."""

    axes: Axes
    labels: list[Label]
    lines: list[RatingLine]


def rating_chart(
    ratings: Ratings, names: Sequence[tuple[UUID, str]], zone: tzinfo
) -> RatingChart | None:
    """Matches are evenly spaced: by the clock, a weekly night's would all fall in one spot."""
    players = [(name, ratings.players[id]) for id, name in names if id in ratings.players]
    players.sort(key=lambda each: -each[1].ratings[-1])
    matches = sorted({number for _, player in players for number in player.matches})
    if len(matches) < 2:
        return None
    extremes = [pick(player.ratings) for _, player in players for pick in (min, max)]
    axes = Axes(WIDE, round_marks(extremes), len(matches) - 1)
    steps = {number: step for step, number in enumerate(matches)}
    name_heights = _apart([axes.y(player.ratings[-1]) for _, player in players])
    lines = []
    for (name, player), name_y in zip(players, name_heights, strict=True):
        last, latest = len(player.matches) - 1, player.ratings[-1]
        drawn = [*range(0, last, last // MOST_POINTS + 1), last]
        points = [(steps[player.matches[n]], player.ratings[n]) for n in drawn]
        line = axes.line([*points, (axes.steps, latest)])
        lines.append(RatingLine(name, latest, line, axes.y(latest), name_y))
    days: dict[str, float] = {}
    for step in (axes.steps * quarter // 4 for quarter in range(5)):
        local = ratings.times[matches[step]].astimezone(zone)
        days.setdefault(f"{local.day} {local:%b %Y}", axes.x(step))
    return RatingChart(axes, [(x, day, "middle") for day, x in days.items()], lines)


def _apart(heights: list[float]) -> list[float]:
    """Move names apart, top first, and keep the last of them on the chart."""
    moved: list[float] = []
    for n, height in enumerate(heights):
        lowest = WIDE.bottom - (len(heights) - 1 - n) * NAME_HEIGHT
        moved.append(min(max(height, moved[-1] + NAME_HEIGHT if moved else WIDE.top), lowest))
    return moved
