"""The moves of every game."""

import re

from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from games.api.base import IF_MATCH, seat_field
from games.api.moves.base import MoveActions, MoveBody, faces_field
from games.matches.change import Moved
from games.matches.early_ends import finish
from games.matches.removals import remove
from games.matches.undo import undo
from games.rules.dice import SALT_PATTERN
from games.rules.moves import Leave, Roll
from players.api.idempotent import idempotent
from players.core.api.answers import Reply
from players.core.api.fields import Body, Flag, Text
from players.core.api.openapi import documented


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


class RemoveBody(Body):
    seat = seat_field("A seat that is in.")


class UndoBody(Body):
    reopen = Flag(required=False, help_text="Take back the move that ended the match.")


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

        At any time. While the match waits, this declines an invitation or gives up a seat. In a
        ranked match or a table's, a scorekeeper who is seated leaves only for themselves.
        """
        return self.play(MoveBody, Leave)

    @documented("finish", answer=Moved, headers=[IF_MATCH])
    @action(detail=True, methods=["post"])
    @idempotent
    def finish(self, request: Request, id: str) -> Reply:
        """End the match now

        For the host, and once the host has left for any seat that is in; in a running ranked match
        or a table's, only for a scorekeeper who is not seated. A running Three Man match is
        finished, and any other is abandoned.
        """
        self.body(Body)
        return Reply(finish(self.caller, self.match_id(), self.expected_versions()).answer())

    @documented("removeSeat", body=RemoveBody, answer=Moved, headers=[IF_MATCH])
    @action(detail=True, methods=["post"])
    @idempotent
    def remove(self, request: Request, id: str) -> Reply:
        """Remove a seat from a running match

        For those who may `finish` it. In Three Man, any seat that is in may also remove one that
        has been awaited for two minutes. An unranked match of Threes that this leaves with one seat
        is abandoned.
        """
        seat = self.body(RemoveBody)["seat"]
        return Reply(remove(self.caller, self.match_id(), seat, self.expected_versions()).answer())

    @documented("undo", body=UndoBody, answer=Moved, headers=[IF_MATCH])
    @action(detail=True, methods=["post"])
    @idempotent
    def undo(self, request: Request, id: str) -> Reply:
        """Take back the last move

        In a running match with real dice. For the host; or, if the match is neither ranked nor a
        tournament's, for the seat that made the move. Calling it again takes back the move before,
        as far as an arrival or a removal. With `reopen`, it takes back the move that ended the
        match, for ten minutes.
        """
        reopen = self.body(UndoBody).get("reopen", False)
        return Reply(undo(self.caller, self.match_id(), self.expected_versions(), reopen).answer())
