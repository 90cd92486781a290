"""The mean total, which is one figure everywhere: over turns that were rolled and from paper."""

from collections.abc import Iterator, Sequence

#: The types of event that `TOTALS` reads.
TOTAL_EVENTS = ["turn_ended", "reported"]
#: Adds `totals` to a statement that has a `log`. One total from paper may cover several `turns`.
TOTALS = """
    , totals AS (
        SELECT match_id, (data->>'seat')::int AS seat, (data->>'total')::int AS total, 1 AS turns
        FROM log WHERE type = 'turn_ended'
        UNION ALL
        SELECT match_id, n::int - 1, total::int, coalesce((data->'turns'->>(n::int - 1))::int, 1)
        FROM log, jsonb_array_elements_text(data->'totals') WITH ORDINALITY reported (total, n)
        WHERE type = 'reported' AND total IS NOT NULL
    )
"""


def paper_totals(
    totals: Sequence[int | None], turns: Sequence[int]
) -> Iterator[tuple[int, int, int]]:
    """From a `reported` event: each seat that has a total, the total, and the turns it covers."""
    for seat, total in enumerate(totals):
        if total is not None:
            yield seat, total, turns[seat] if seat < len(turns) else 1


def mean_total(sum_of_totals: int, turns: int) -> float | None:
    return round(sum_of_totals / turns, 2) if turns else None
