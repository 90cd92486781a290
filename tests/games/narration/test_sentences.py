"""Every event and every wait of every game has its sentence."""

import re

import pytest

from games.narration.cast import Cast
from games.narration.documents import COMINGS_AND_GOINGS, NARRATORS
from games.narration.narrator import prompt
from games.rules import events
from games.rules.registry import GAMES
from tests.support.random_play import as_json, random_match

CAST = Cast([f"Player{letter}" for letter in "ABCDEFGHIJKLMNOP"])
SENTENCE = re.compile(r"[A-Z][\w ,'.:“”-]+[.!]")
NOT_FROM_PLAY = [
    *(events.Idled(), events.Undone(4, 5), events.Reported((1, 2)), events.Left(0, removed=True)),
    *map(events.Abandoned, ["called_off", "idle", "deserted"]),
    events.SecretReplaced("0" * 64, "1" * 64),
]


@pytest.fixture(scope="module", params=GAMES)
def told(request):
    game = GAMES[request.param]
    matches = [random_match(game, seed, comings_and_goings=True) for seed in range(60)]
    return [(NARRATORS[game.key](CAST, each.referee.rules.spelled_out()), each) for each in matches]


def test_every_type_of_event_has_a_whole_sentence_that_names_its_seat(told):
    said = set()
    for narrator, match in told:
        for event in [*match.log, *NOT_FROM_PLAY]:
            sentence = narrator.sentence(event)
            if sentence is None:
                assert event == events.RoundEnded(0), f"Nothing is said of {event}."
                continue
            assert SENTENCE.fullmatch(sentence)
            assert not hasattr(event, "seat") or CAST.name(event.seat) in sentence
            said.add(event.type)
    every_type = {kind.__struct_config__.tag for kind in match.referee.game.events}
    assert said | set(COMINGS_AND_GOINGS) == every_type


def test_every_wait_has_a_prompt_that_names_everyone_awaited(told):
    for narrator, match in told:
        for step in match.steps[:-1]:
            document = as_json(match.referee, step.position)
            said = prompt(narrator, document)
            assert SENTENCE.fullmatch(said)
            assert all(CAST.name(each["seat"]) in said for each in document["awaiting"])


def test_namesakes_are_told_apart_and_right_to_left_names_set_apart():
    cast = Cast(["Sam", "\u202eBo", "sam", None, "\u05d3\u05df"])
    assert cast.names(range(5)) == "Sam (1), Bo, sam (2), Somebody and \u2068\u05d3\u05df\u2069"
