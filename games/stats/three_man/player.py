"""A player's record at Three Man."""

from msgspec import Struct

from games.stats.selection import LOG_WITHOUT_UNDONE, Selection

#: A backfire can be many drinks in a row, so only the first of a run begins an occasion.
FORFEITS = f"""{LOG_WITHOUT_UNDONE}
    SELECT cause, count(*) FILTER (WHERE begins), count(*) FILTER (WHERE spared),
        count(*) FILTER (WHERE NOT spared), coalesce(sum(seconds) FILTER (WHERE NOT spared), 0)
    FROM (
        SELECT data->>'cause' AS cause, data->>'spared' = 'true' AS spared,
            (data->>'seconds')::int AS seconds,
            number - 1 IS DISTINCT FROM lag(number) OVER (
                PARTITION BY match_id, data->>'cause' ORDER BY number
            ) AS begins
        FROM log WHERE own
    ) forfeits GROUP BY 1 ORDER BY 1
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
    was lost or a give that backfired counts once, even if the player was spared.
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
    occasions = {cause: count for cause, count, *_ in forfeits}
    by_cause = {cause: Forfeits(drinks, seconds) for cause, _, _, drinks, seconds in forfeits}
    return ThreeManStats(
        matches=matches,
        drinks=sum(each.drinks for each in by_cause.values()),
        seconds=sum(each.seconds for each in by_cause.values()),
        spared=sum(spared for _, _, spared, *_ in forfeits),
        by_cause=by_cause,
        times_with_hat=hats,
        throws_under_hat=throws,
        races_lost=occasions.get("thumb", 0) + occasions.get("nose", 0),
        gives_backfired=occasions.get("backfire", 0),
    )
