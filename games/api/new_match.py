"""The body that creates a match."""

from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.api.base import MOST_SEATS
from games.matches.lobby.request import MatchRequest, SeatRequest
from games.models.match import LONGEST_REFERENCE
from games.rules.registry import GAMES
from games.strategy.bots import LEVELS
from players.core.api.fields import Body, Flag, Id, Name, Text, Time
from players.core.api.openapi import EXTRA_COMPONENTS, reference

LONGEST_SEED = 128

for game in GAMES.values():
    EXTRA_COMPONENTS[f"{game.rules_type.__name__}Overrides"] = {
        "type": "object",
        "description": f"Any of the options of {game.name}.",
        "properties": {
            option.name: msgspec.json.schema(option.annotation)
            for option in game.rules_type.options()
        },
        "additionalProperties": False,
    }


@extend_schema_field(
    {"anyOf": [reference(f"{game.rules_type.__name__}Overrides") for game in GAMES.values()]}
)
class Options(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValidationError("Give an object of options.")
        return data


@extend_schema_field(
    {"anyOf": [{"type": "string", "minLength": 1, "maxLength": LONGEST_SEED}, {"type": "integer"}]}
)
class Seed(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> str:
        if type(data) not in (str, int) or not 1 <= len(str(data)) <= LONGEST_SEED:
            raise ValidationError(f"Give text of 1 to {LONGEST_SEED} characters, or an integer.")
        if "\0" in str(data):
            raise ValidationError("Leave out NUL characters.")
        return str(data)


class GuestFields(Body):
    guest = Name(required=False, help_text="A person at your table, whom your token moves for.")
    reference = Text(
        required=False,
        max_length=128,
        trim_whitespace=False,
        help_text="With `guest`: your own id for them, which is then their identity.",
    )

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        if "reference" in body and "guest" not in body:
            raise ValidationError({"reference": "A reference goes with guest. Give a name too."})
        return body


class NewSeat(GuestFields):
    """Exactly one of `player`, `guest`, `open` and `bot`."""

    player = Id(required=False, help_text="Yourself, a guest of yours, or an account to invite.")
    open = Flag(required=False, help_text="True: for whoever has the join code.")
    bot = serializers.ChoiceField(
        LEVELS,
        required=False,
        error_messages={"invalid_choice": f"Give one of {', '.join(LEVELS)}."},
    )

    def validate(self, seat: dict[str, Any]) -> dict[str, Any]:
        if len(seat.keys() - {"reference"}) != 1:
            raise ValidationError("Give exactly one of player, guest, open and bot.")
        if seat.get("open") is False:
            raise ValidationError({"open": "Give true, or say who sits here."})
        return super().validate(seat)


def _variant(required: bool) -> Text:
    return Text(max_length=50, required=required, help_text="A slug from `GET /variants`.")


def _seats(required: bool) -> serializers.ListField:
    return serializers.ListField(
        child=NewSeat(),
        required=required,
        help_text="In playing order.",
        min_length=2,
        max_length=MOST_SEATS,
    )


class SeatedMatch(Body):
    variant = _variant(required=True)
    seats = _seats(required=True)
    rules = Options(required=False, help_text="Options that override the variant's.")
    seed = Seed(required=False, help_text="The same seed and moves give the same match.")
    real_dice = Flag(required=False, help_text="The table throws its own dice. Not with `seed`.")
    league = Text(
        required=False, allow_null=True, max_length=50, help_text="Not with `rules` or `seed`."
    )
    played_at = Time(
        required=False, help_text="For a league's scorekeeper, with real dice: a time in the past."
    )
    listed = Flag(required=False, help_text="Show it in `GET /matches/open`, and need no code.")
    late_arrivals = Flag(
        required=False, help_text="For Three Man: people may join with the code during play."
    )
    ranked = Flag(required=False, help_text="With `league`: false makes it a friendly.")
    reference = Text(
        required=False,
        max_length=LONGEST_REFERENCE,
        trim_whitespace=False,
        help_text="Your own label, such as a channel's id. Whoever can read the match sees it.",
    )


class DrawnMatch(Body):
    table = Id()
    real_dice = Flag(required=False)


class NewMatch(SeatedMatch):
    """Give `variant` and `seats`. Or give a tournament's `table`, with nothing but `real_dice`."""

    # This one only describes the two above, as one object that generated clients can fill in.
    variant = _variant(required=False)
    seats = _seats(required=False)
    table = Id(required=False, help_text="Its draw gives the league, the variant and the seats.")


def match_request(body: dict[str, Any]) -> MatchRequest:
    seats = [
        SeatRequest(**{k: v for k, v in seat.items() if k != "open"}) for seat in body["seats"]
    ]
    return MatchRequest(
        **{**body, "seats": seats}, names_rules="rules" in body, dates_any_dice=False
    )
