"""The move of Threes."""

from typing import Any

from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from games.api.base import IF_MATCH
from games.api.moves.base import MoveActions, MoveBody, faces_field
from games.matches.change import Moved
from games.rules.threes.moves import Keep
from games.rules.threes.state import DICE
from players.core.api.answers import Reply
from players.core.api.fields import Flag, Whole
from players.core.api.openapi import documented


class KeepBody(MoveBody):
    """Exactly one of `positions` and `faces`."""

    positions = serializers.ListField(
        child=Whole(min_value=0, max_value=DICE - 1),
        min_length=1,
        max_length=DICE,
        required=False,
        help_text="Indexes into `state.rolled`.",
    )
    faces = faces_field("Faces of `state.rolled`.")
    then_roll = Flag(
        required=False,
        help_text="If dice are left, throw them in the same commit. Not with real dice.",
    )

    def validate_positions(self, positions: list[int]) -> list[int]:
        if len(set(positions)) < len(positions):
            raise ValidationError("Name each position once.")
        return positions

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        if ("positions" in body) == ("faces" in body):
            raise ValidationError("Give exactly one of positions and faces.")
        return body


class ThreesMoves(MoveActions):
    @documented("keep", body=KeepBody, answer=Moved, headers=[IF_MATCH])
    @action(detail=True, methods=["post"])
    def keep(self, request: Request, id: str) -> Reply:
        """Keep dice (Threes)

        At least one die of the throw, and all those that `awaiting` lists in `must_keep`.
        """
        return self.play(KeepBody, Keep)
