"""A player's record at Threes."""

from msgspec import Struct
from msgspec.structs import asdict

from games.stats.reviews.accuracy import form_of
from games.stats.selection import LOG_WITHOUT_UNDONE, Opponents, Selection
from games.stats.totals import TOTAL_EVENTS, mean_total
from players.api.shapes import Player

RESULTS = """
    , results AS (
        SELECT place = 1 AS won, row_number() OVER (ORDER BY played_at DESC, match_id) AS age
        FROM mine
    ), runs AS (
        SELECT won, count(*) AS length, min(age) = 1 AS current
        FROM (
            SELECT *, age - row_number() OVER (PARTITION BY won ORDER BY age) AS run FROM results
        ) numbered
        GROUP BY won, run
    )
    SELECT coalesce(sum(length), 0)::int, coalesce(sum(length) FILTER (WHERE won), 0)::int,
        coalesce(max(length) FILTER (WHERE won AND current), 0),
        coalesce(max(length) FILTER (WHERE won), 0), coalesce(max(length) FILTER (WHERE NOT won), 0)
    FROM runs
"""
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
TURNS = f"""{LOG_WITHOUT_UNDONE} {TOTALS}
    , turns AS (
        SELECT (data->>'total')::int AS total, (data->>'moon')::bool AS moon
        FROM log WHERE type = 'turn_ended' AND own
    )
    SELECT
        (SELECT ARRAY[sum(total), sum(totals.turns)] FROM totals JOIN mine USING (match_id, seat)),
        (SELECT count(*) FROM log WHERE data->'winners' @> to_jsonb(seat)),
        (SELECT count(*) FROM log WHERE data->'seats' @> to_jsonb(seat) AND number > (
            SELECT first_event FROM games_round WHERE match_id = log.match_id AND number = 1
        )),
        count(*), min(total), stddev_pop(total)::float,
        count(*) FILTER (WHERE total = 0), count(*) FILTER (WHERE moon),
        ARRAY(
            SELECT count(total) FROM generate_series(0, 30) n LEFT JOIN turns ON total = n
            GROUP BY n ORDER BY n
        )
    FROM turns
"""
FACES = """
    SELECT face, count(*) FROM mine, LATERAL (
        SELECT dice FROM games_roll WHERE match_id = mine.match_id AND seat = mine.seat OFFSET 0
    ) roll, unnest(roll.dice) face
    GROUP BY face
"""
OPPONENTS = """
    SELECT them.name, them.kind, met.* FROM (
        SELECT player_id, count(*) AS matches,
            count(*) FILTER (WHERE mine.place < other.place) AS wins,
            count(*) FILTER (WHERE mine.place > other.place) AS losses
        FROM mine, LATERAL (
            SELECT * FROM games_seat WHERE match_id = mine.match_id AND number <> mine.seat OFFSET 0
        ) other
        GROUP BY player_id
    ) met, LATERAL (SELECT * FROM players_player WHERE id = player_id OFFSET 0) them
    WHERE %s OR them.host_id IS NULL
        OR them.host_id IN (%s, (SELECT coalesce(host_id, id) FROM players_player WHERE id = %s))
    ORDER BY matches DESC, name, player_id
"""


class Streaks(Struct, frozen=True):
    """Matches in a row, by `played_at`."""

    current_wins: int
    longest_wins: int
    longest_losses: int


class Opponent(Struct, frozen=True):
    """Of the `matches` together, those in which the player placed above, below or level."""

    player: Player
    matches: int
    wins: int
    losses: int
    ties: int


class ThreesFigures(Struct, frozen=True):
    """Totals are plain, with no moon rule, over every completed turn, in roll-offs too.

    `mean_total` is the standings' figure, and counts totals from paper. The other figures of turns
    need recorded rolls.

    `total_counts` has the number of turns with each total from 0 to 30, and `face_counts` the
    number of dice thrown with each face from 1 to 6. `accuracy` is the share of keeps with no
    mistake, and `luck` the marks or lives that the dice gave in a mean round; where totals are
    added up, `luck_points` has the points saved in a mean turn.
    """

    matches: int
    wins: int
    rounds_won: int
    roll_offs: int
    turns: int
    mean_total: float | None
    best_total: int | None
    total_deviation: float | None
    perfect_zeros: int
    moons: int
    total_counts: list[int]
    face_counts: list[int]
    accuracy: float | None
    luck: float | None
    luck_points: float | None
    streaks: Streaks


class ThreesStats(ThreesFigures, frozen=True):
    """A player's `ThreesFigures`, with their `opponents`.

    `accuracy`, `luck` and `luck_points` follow a match's end by a second or so. A bot's figures
    cover its latest 100 matches, and have no `opponents`. Other accounts' guests are among the
    `opponents` only if your token acts for the player.
    """

    opponents: list[Opponent]


def threes_stats(selection: Selection) -> ThreesStats:
    [(matches, wins, *streaks)] = selection.query("threes", RESULTS)
    events = [*TOTAL_EVENTS, "round_ended", "roll_off"]
    [(totals, rounds_won, roll_offs, turns, *spread)] = selection.query("threes", TURNS, events)
    faces = dict(selection.query("threes", FACES))
    return ThreesStats(  # type: ignore[misc]
        matches,
        wins,
        rounds_won,
        roll_offs,
        turns,
        mean_total(*totals),
        *spread,
        face_counts=[faces.get(face, 0) for face in range(1, 7)],
        **asdict(form_of(selection.seats("threes"))),
        streaks=Streaks(*streaks),
        opponents=_opponents(selection),
    )


def _opponents(selection: Selection) -> list[Opponent]:
    if selection.opponents is Opponents.NONE:
        return []
    everyone = selection.opponents is Opponents.ALL
    rows = selection.query("threes", OPPONENTS, everyone, selection.viewer_id, selection.player_id)
    return [
        Opponent(Player(id, name, kind), met, won, lost, met - won - lost)
        for name, kind, id, met, won, lost in rows
    ]
