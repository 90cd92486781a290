"""The mean total, which is one figure everywhere: over turns that were rolled and from paper."""

from collections.abc import Iterator, Sequence

#: The types of event that hold totals.
TOTAL_EVENTS = ["turn_ended", "reported"]


def paper_totals(
    totals: Sequence[int | None], turns: Sequence[int]
) -> Iterator[tuple[int, int, int]]:
    """From a `reported` event: each seat that has a total, the total, and the turns it covers."""
    for seat, total in enumerate(totals):
        if total is not None:
            yield seat, total, turns[seat] if seat < len(turns) else 1


def mean_total(sum_of_totals: int, turns: int) -> float | None:
    return round(sum_of_totals / turns, 2) if turns else None
