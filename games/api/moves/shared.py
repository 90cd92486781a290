"""The moves of every game."""

import re

from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from games.api.base import IF_MATCH
from games.api.moves.base import MoveActions, MoveBody, faces_field
from games.play.change import Moved
from games.play.ending import finish
from games.play.undo import undo
from games.rules.dice import SALT_PATTERN
from games.rules.moves import Leave, Roll
from players.api.idempotent import idempotent
from players.core.api.answers import Reply
from players.core.api.documenting import documented
from players.core.api.fields import Body, Text


class RollBody(MoveBody):
    salt = Text(
        required=False,
        max_length=64,
        trim_whitespace=False,
        help_text="Only on a seat's first roll: 1 to 64 of A-Z, a-z, 0-9, _ and -. It is mixed "
        "into every later die, so the server cannot have chosen them.",
    )
    faces = faces_field("With real dice, and only then: what was thrown.")

    def validate_salt(self, salt: str) -> str:
        if not re.fullmatch(SALT_PATTERN, salt):
            raise ValidationError("Use only A-Z, a-z, 0-9, _ and -.")
        return salt


class SharedMoves(MoveActions):
    @documented("roll", body=RollBody, answer=Moved, headers=[IF_MATCH])
    @action(detail=True, methods=["post"])
    def roll(self, request: Request, id: str) -> Reply:
        """Roll

        Throws as many dice as `awaiting` says.
        """
        return self.play(RollBody, Roll)

    @documented("leave", body=MoveBody, answer=Moved)
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, id: str) -> Reply:
        """Leave

        At any time. While the match waits, this declines an invitation or gives up a seat.
        """
        return self.play(MoveBody, Leave)

    @documented("finish", answer=Moved, headers=[IF_MATCH])
    @action(detail=True, methods=["post"])
    @idempotent
    def finish(self, request: Request, id: str) -> Reply:
        """End the match now

        For the host; in a running ranked match, only for a scorekeeper who is not seated. A
        running Three Man match is finished, and any other is abandoned.
        """
        self.body(Body)
        return Reply(finish(self.caller, self.match_id(), self.expected_versions()).answer())

    @documented("undo", answer=Moved, headers=[IF_MATCH])
    @action(detail=True, methods=["post"])
    @idempotent
    def undo(self, request: Request, id: str) -> Reply:
        """Take back the last move

        In a running match with real dice. For the host; or, if the match is not ranked, for the
        seat that made the move. Calling it again takes back the move before.
        """
        self.body(Body)
        return Reply(undo(self.caller, self.match_id(), self.expected_versions()).answer())
