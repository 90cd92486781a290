"""What the solver says: the odds of a turn, advice on a keep, and the review of a match."""

from msgspec import Struct
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games.api.base import MatchResource
from games.matches.league_terms import is_at_stake
from games.matches.problems import NotOver, check_playing
from games.rules.referee import who_is_to_move
from games.rules.refusals import WrongMove
from games.rules.threes.options import ThreesRules
from games.stats.reviews.storage import has_review, review_json
from games.strategy.advice import KeepOption, advise
from games.strategy.odds import Odds, odds
from games.strategy.review_report import Review
from players.core.api.answers import Answer, Reply, reply
from players.core.api.base import Resource
from players.core.api.fields import Query
from players.core.api.openapi import documented
from players.core.db.retries import give_back_the_connection
from players.core.problems import Conflict, Forbidden


class NoReview(Conflict):
    code = "no_review"


class Advice(Struct, frozen=True):
    """Every keep that `seat` may make at this `version` of the match, best first."""

    version: int
    seat: int
    options: list[KeepOption]


class OddsQuery(Query):
    zero_face = serializers.IntegerField(
        min_value=1, max_value=6, required=False, help_text="The face that counts nothing."
    )


class GameOdds(Resource):
    @documented("getThreesOdds", query=OddsQuery, answer=Odds)
    @action(detail=False, permission_classes=[AllowAny])
    def threes(self, request: Request) -> Reply:
        """Read the odds of a turn of Threes

        They are exact, and by default for the standard rules.
        """
        return reply(odds(ThreesRules(**self.query(OddsQuery))))


class Analysis(MatchResource):
    @documented("getAdvice", answer=Advice)
    @action(detail=True, permission_classes=[AllowAny])
    def advice(self, request: Request, id: str) -> Reply:
        """Ask what to keep

        While a match of Threes awaits a `keep`; otherwise 409. While a ranked match or a
        tournament's runs it is a 403, which is a courtesy: anyone can set up the same throw with
        real dice.
        """
        snapshot = self.snapshot()
        if is_at_stake(snapshot.match) and snapshot.match.status == "playing":
            which = "a ranked" if snapshot.match.ranked else "a table's"
            raise Forbidden(f"There is no advice in {which} match. Read its review afterwards.")
        check_playing(snapshot)
        rules, position = snapshot.referee.rules, snapshot.position
        if position is None or not isinstance(rules, ThreesRules):
            raise WrongMove(f"{snapshot.referee.game.name} has no keep to advise on.")
        state = position.state
        if state.phase != "keep":
            raise WrongMove(f"{who_is_to_move(snapshot.awaiting)}. Ask again after the throw.")
        give_back_the_connection()
        return reply(Advice(snapshot.match.version, state.to_play, advise(rules, state)))

    @documented("getReview", answer=Review)
    @action(detail=True, permission_classes=[AllowAny])
    def review(self, request: Request, id: str) -> Reply:
        """Read the review of a match

        What each keep cost and each throw gave, once a match of Threes is finished or abandoned.
        """
        snapshot = self.snapshot()
        if has_review(snapshot):
            return Reply(Answer(200, review_json(snapshot)))
        if snapshot.match.is_over or not isinstance(snapshot.referee.rules, ThreesRules):
            raise NoReview("Only a match of Threes that was played roll by roll has a review.")
        raise NotOver("The review comes after the match. Ask again once it is over.")
