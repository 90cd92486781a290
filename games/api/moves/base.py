from typing import Any

from rest_framework import serializers

from games.api.base import MatchResource, seat_field
from games.play.moves import MoveRequest, make_move
from games.rules.moves import Move
from players.api.idempotent import attempt_of
from players.core.api.answers import Reply
from players.core.api.fields import Body, Whole


class MoveBody(Body):
    seat = seat_field(
        "Which of the token's seats moves. By default, the one whose turn it is; or, for a move "
        "that needs no turn, the token's only seat.",
        required=False,
    )


def faces_field(help_text: str) -> serializers.ListField:
    face = Whole(min_value=1, max_value=6)
    return serializers.ListField(
        child=face, min_length=1, max_length=5, required=False, help_text=help_text
    )


class MoveActions(MatchResource):
    def play(self, body: type[MoveBody], kind: type[Move]) -> Reply:
        """The body's fields, but for `seat` and `then_roll`, are those of the move."""
        fields: dict[str, Any] = self.body(body)
        seat, then_roll = fields.pop("seat", None), fields.pop("then_roll", False)
        move = kind(**{name: tuple(v) if type(v) is list else v for name, v in fields.items()})
        attempt, versions = attempt_of(self), self.expected_versions()
        request = MoveRequest(
            self.match_id(), self.caller, move, seat, versions, attempt, then_roll
        )
        return Reply(make_move(request))
