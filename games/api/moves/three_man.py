"""The moves of Three Man."""

from typing import get_args

from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from games.api.base import IF_MATCH, seat_field
from games.api.moves.base import MoveActions, MoveBody
from games.matches.change import Moved
from games.rules.three_man.moves import Call, Crown, Foul, FoulCause, Give, HandOut, React
from games.rules.three_man.table import MOST_REPEATS
from players.core.api.answers import Reply
from players.core.api.fields import Flag, Whole
from players.core.api.openapi import documented


class GiveBody(MoveBody):
    to = serializers.ListField(
        child=seat_field(""),
        min_length=1,
        max_length=2,
        help_text="One of `targets`, to throw both dice; or two, to throw one each in this order.",
    )


class CrownBody(MoveBody):
    to = seat_field("One of `targets`.")


class HandOutBody(MoveBody):
    to = serializers.ListField(
        child=seat_field(""),
        min_length=1,
        max_length=MOST_REPEATS,
        help_text="`count` entries from `targets`, one for each forfeit. A seat may be repeated.",
    )


class FoulBody(MoveBody):
    seat = seat_field(
        "Who takes the forfeit: one of the token's seats or, for the host, any. By default, the "
        "token's only seat.",
        required=False,
    )
    cause = serializers.ChoiceField(
        get_args(FoulCause),
        error_messages={"invalid_choice": "Give dice or rule."},
        help_text="`dice` off the table, only for the seat that is to throw in its turn; or a "
        "`rule` that the table has made up.",
    )


class ReactBody(MoveBody):
    last = Flag(required=False, help_text="Own up to being last, which ends the race.")
    roll = Whole(
        min_value=1,
        required=False,
        help_text="`state.race.roll`, so that a late tap cannot land in the next race.",
    )


class ThreeManMoves(MoveActions):
    @documented("give", body=GiveBody, answer=Moved, headers=[IF_MATCH])
    @action(detail=True, methods=["post"])
    def give(self, request: Request, id: str) -> Reply:
        """Give the dice (Three Man)"""
        return self.play(GiveBody, Give)

    @documented("crown", body=CrownBody, answer=Moved, headers=[IF_MATCH])
    @action(detail=True, methods=["post"])
    def crown(self, request: Request, id: str) -> Reply:
        """Name the Three Man (Three Man)"""
        return self.play(CrownBody, Crown)

    @documented("handOut", body=HandOutBody, answer=Moved, headers=[IF_MATCH])
    @action(detail=True, methods=["post"])
    def hand_out(self, request: Request, id: str) -> Reply:
        """Hand out forfeits (Three Man)"""
        return self.play(HandOutBody, HandOut)

    @documented("react", body=ReactBody, answer=Moved)
    @action(detail=True, methods=["post"])
    def react(self, request: Request, id: str) -> Reply:
        """React in a race (Three Man)

        Reactions count in the order in which the server commits them.
        """
        return self.play(ReactBody, React)

    @documented("call", body=MoveBody, answer=Moved)
    @action(detail=True, methods=["post"])
    def call(self, request: Request, id: str) -> Reply:
        """Call on the Three Man (Three Man)

        At any moment, for a seat in `state.may_call`.
        """
        return self.play(MoveBody, Call)

    @documented("foul", body=FoulBody, answer=Moved)
    @action(detail=True, methods=["post"])
    def foul(self, request: Request, id: str) -> Reply:
        """Count a foul (Three Man)

        At any moment from lap 1 on, if the option `fouls` allows it.
        """
        return self.play(FoulBody, Foul)
