"""Ratings, by openskill's Plackett-Luce model with its usual settings."""

from uuid import UUID

from openskill.models import PlackettLuce, PlackettLuceRating

from games.leagues.standings.results import Result


class Ratings:
    """Everyone's rating after the results so far, which must come in the order of play."""

    def __init__(self) -> None:
        self._model = PlackettLuce()
        self._ratings: dict[UUID, PlackettLuceRating] = {}

    def add(self, result: Result) -> None:
        players = [placing.player_id for placing in result.placings]
        teams = [[self._ratings.get(player) or self._model.rating()] for player in players]
        rated = self._model.rate(teams, ranks=[placing.place for placing in result.placings])
        self._ratings.update(zip(players, (team[0] for team in rated), strict=True))

    def of(self, player_id: UUID) -> float:
        """A cautious estimate: the mean less three deviations, so a newcomer starts at 0."""
        return round(self._ratings[player_id].ordinal(), 2) + 0.0
