import re
from typing import Any

from rest_framework import serializers

from games.api.base import seat_field
from games.api.narration import NarratedResource
from games.matches.moves import MoveRequest, make_move
from games.matches.store.sql import Row, read_with_token
from games.rules.moves import Move
from players.api.idempotent import KEY_PATTERN, attempt_of
from players.core.api.answers import Reply
from players.core.api.fields import UUID_PATTERN, Body, Whole
from players.core.caller import Caller
from players.tokens import caller_with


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


class MoveActions(NarratedResource):
    row: Row | None = None

    def caller_with(self, token: str) -> Caller | None:
        """For `BearerToken`. The match is read in the same statement, and kept for the move."""
        key = self.request.META.get("HTTP_IDEMPOTENCY_KEY")
        well_formed = key is None or re.fullmatch(KEY_PATTERN, key)
        if not (well_formed and UUID_PATTERN.fullmatch(self.kwargs["id"])):
            return caller_with(token)
        caller, self.row = read_with_token(token, self.match_id(), key) or (None, None)
        return caller

    def play(self, body: type[MoveBody], kind: type[Move]) -> Reply:
        """The body's fields, but for `seat` and `then_roll`, are those of the move."""
        fields: dict[str, Any] = self.body(body)
        seat, then_roll = fields.pop("seat", None), fields.pop("then_roll", False)
        move = kind(**{name: tuple(v) if type(v) is list else v for name, v in fields.items()})
        attempt, versions = attempt_of(self), self.expected_versions()
        request = MoveRequest(
            self.match_id(), self.caller, move, seat, versions, attempt, then_roll
        )
        return Reply(make_move(request, self.row))
