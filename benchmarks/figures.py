"""What a benchmark reports. Each module has a `measure()` that yields these."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    measure: str
    value: float
    #: The measurements that it was worked out from.
    source: str
    at_least: float | None = None
    at_most: float | None = None
    unit: str = ""

    def row(self, part: str) -> str:
        target = met = ""
        if self.at_least is not None:
            target, met = f"≥ {self.at_least:g}", "yes" if self.value >= self.at_least else "**no**"
        if self.at_most is not None:
            target, met = f"≤ {self.at_most:g}", "yes" if self.value <= self.at_most else "**no**"
        value = f"{self.value:{',.0f' if self.value >= 100 else '.3g'}} {self.unit}".strip()
        return f"| `{part}` | {self.measure} | {value} | {target} | {met} | {self.source} |"


def p99(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[-1]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"


def slowdown(measure: str, before: Sequence[float], after: Sequence[float], most: float) -> Figure:
    """The ratio of two median times."""
    was, now = statistics.median(before), statistics.median(after)
    return Figure(measure, now / was, f"{ms(now)} against {ms(was)}", at_most=most)
