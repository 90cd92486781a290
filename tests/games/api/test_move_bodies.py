import pytest

from games.rules.registry import GAMES
from tests.promises.breaks import current_schema

MOVES = {move.name: move for game in GAMES.values() for move in game.moves}
#: These say how a move is made, and are no part of it.
OF_THE_REQUEST = {"seat", "then_roll"}
FROM_THE_TOKEN = {"by_host"}


@pytest.mark.parametrize("name", MOVES)
def test_a_moves_body_has_the_fields_of_its_struct(name):
    schema = current_schema()
    body = schema["paths"][f"/api/v1/matches/{{id}}/{name}"]["post"]["requestBody"]
    component = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
    fields = schema["components"]["schemas"][component]["properties"]
    assert fields.keys() - OF_THE_REQUEST == set(MOVES[name].__struct_fields__) - FROM_THE_TOKEN
