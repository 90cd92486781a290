"""Each player's rating after each match. It needs only places, so it is far less than a table."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from msgspec import Struct, json, msgpack

from games.leagues.filters import EVERYTHING, Filter
from games.leagues.standings.cache import cached
from games.leagues.standings.results import PlaceInOrder, in_order_of_play, played_after
from games.leagues.standings.revisions import is_rewritten
from games.leagues.standings.skills import RATED_BY, Skill, skills_after
from games.models import League
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses

#: Raise it whenever `Ratings`, or the way in which they are added up, changes.
FORMAT = 2
#: A list of `Places`. OFFSET 0 keeps the planner on the index.
PLACES = """
    SELECT array_to_json(ARRAY(
        SELECT result FROM unnest(%b::uuid[]) WITH ORDINALITY wanted (id, n), LATERAL (
            SELECT m.id, played_at, created_at, seats.* FROM games_match m, LATERAL (
                SELECT array_agg(player_id) AS players, array_agg(place) AS places
                FROM (SELECT * FROM games_seat WHERE match_id = m.id ORDER BY number) seat
            ) seats WHERE m.id = wanted.id OFFSET 0
        ) result ORDER BY n
    ))::text
"""


class Places(Struct, gc=False):
    id: UUID
    played_at: datetime
    created_at: datetime
    #: Both are by seat.
    players: list[UUID]
    places: list[int]


class Rated(Struct, array_like=True, gc=False):
    skill: Skill = Skill()
    #: For each of their matches: its index in `Ratings.times`, and their rating after it.
    matches: list[int] = []
    ratings: list[float] = []


class Ratings(Struct):
    """After the results up to the `last` one. Players are in the order of their first seats."""

    last: PlaceInOrder | None = None
    players: dict[UUID, Rated] = {}
    #: When each match was played.
    times: list[datetime] = []


@dataclass(frozen=True)
class RatingsAccumulator:
    league_id: int
    filter: Filter
    depends_on = "ratings", FORMAT, RATED_BY

    def empty(self) -> Ratings:
        return Ratings()

    def decode(self, stored: bytes) -> Ratings:
        return msgpack.decode(stored, type=Ratings)

    def resume(self, settled: Ratings, kept_at: int, revision: int) -> bool:
        last = settled.last
        return last is not None and not is_rewritten(self.league_id, self.filter, last, kept_at)

    def results_missing_from(self, total: Ratings, revision: int) -> Iterator[Places]:
        for ids in in_order_of_play(played_after(total.last, self.filter.counted(self.league_id))):
            [(batch,)] = prepared.rows(PLACES, [ids])
            give_back_the_connection()
            yield from with_pauses(json.decode(batch, type=list[Places]))

    def add(self, total: Ratings, result: Places) -> None:
        known = total.players
        players = [known.get(id) or known.setdefault(id, Rated()) for id in result.players]
        skills = skills_after([player.skill for player in players], result.places)
        for player, skill in zip(players, skills, strict=True):
            player.skill = skill
            player.matches.append(len(total.times))
            player.ratings.append(skill.rating)
        total.times.append(result.played_at)
        total.last = result.played_at, result.created_at, result.id


def ratings_of(league: League, filter: Filter = EVERYTHING) -> Ratings:
    return cached(RatingsAccumulator(league.id, filter))
