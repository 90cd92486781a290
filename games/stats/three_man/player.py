"""A player's record at Three Man."""

from msgspec import Struct

from games.stats.selection import LOG_WITHOUT_UNDONE, Selection

FORFEITS = f"""{LOG_WITHOUT_UNDONE}
    SELECT data->>'cause', count(*), count(*) FILTER (WHERE data->>'spared' = 'false'),
        coalesce(sum((data->>'seconds')::int) FILTER (WHERE data->>'spared' = 'false'), 0)
    FROM log WHERE own GROUP BY 1 ORDER BY 1
"""
THE_HAT = f"""{LOG_WITHOUT_UNDONE}
    SELECT (SELECT count(*) FROM mine),
        count(*) FILTER (WHERE type = 'crowned' AND own AND data->>'cause' <> 'kept'),
        count(*) FILTER (WHERE type = 'rolled' AND wearing)
    FROM (
        SELECT *, max(number) FILTER (WHERE type <> 'rolled') OVER so_far
            = max(number) FILTER (WHERE type = 'crowned' AND own) OVER so_far AS wearing
        FROM log WINDOW so_far AS (PARTITION BY match_id ORDER BY number)
    ) with_the_hat
"""


class Forfeits(Struct, frozen=True):
    drinks: int
    seconds: int


class ThreeManStats(Struct, frozen=True):
    """`by_cause` splits `drinks` and `seconds` by the `cause` of the event `drank`.

    `throws_under_hat` counts everybody's throws while the player was the Three Man. A race that
    was lost or a give that backfired counts even if the player was spared.
    """

    matches: int
    drinks: int
    seconds: int
    spared: int
    by_cause: dict[str, Forfeits]
    times_with_hat: int
    throws_under_hat: int
    races_lost: int
    gives_backfired: int


def three_man_stats(selection: Selection) -> ThreeManStats:
    forfeits = selection.query("three_man", FORFEITS, ["drank"])
    [(matches, hats, throws)] = selection.query("three_man", THE_HAT, ["crowned", "shed", "rolled"])
    due = {cause: count for cause, count, _, _ in forfeits}
    by_cause = {cause: Forfeits(drinks, seconds) for cause, _, drinks, seconds in forfeits}
    drinks = sum(each.drinks for each in by_cause.values())
    return ThreeManStats(
        matches=matches,
        drinks=drinks,
        seconds=sum(each.seconds for each in by_cause.values()),
        spared=sum(due.values()) - drinks,
        by_cause=by_cause,
        times_with_hat=hats,
        throws_under_hat=throws,
        races_lost=due.get("thumb", 0) + due.get("nose", 0),
        gives_backfired=due.get("backfire", 0),
    )
