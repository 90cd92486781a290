"""One suite for every game: random options, house tables, calls, arrivals, leavers, time-outs."""

from contextlib import suppress
from random import Random
from typing import Union

import msgspec
import pytest
from msgspec.structs import fields, replace

from games.rules.moves import Leave, Roll
from games.rules.referee import Position, Referee
from games.rules.refusals import Refusal
from games.rules.registry import GAMES
from games.rules.replay import replay
from games.rules.wording import dice_of
from tests.games.rules.invariants import INVARIANTS
from tests.support.random_play import as_json, as_move, awaited_move, random_match

MATCHES = 250
EVERY_MOVE = list({move.name: move for game in GAMES.values() for move in game.moves}.values())
#: The service writes these; no move causes them.
NOT_FROM_PLAY = {"joined", "freed", "idled", "undone", "reported", "secret_replaced"}


@pytest.fixture(scope="module", params=GAMES)
def matches(request):
    game = GAMES[request.param]
    return [random_match(game, seed, comings_and_goings=bool(seed % 2)) for seed in range(MATCHES)]


def positions(matches):
    return [(match.referee, step.position) for match in matches for step in match.steps]


def test_the_matches_reach_every_choice_of_option_and_every_event(matches):
    game = matches[0].referee.game
    for option in game.rules_type.options():
        played = {repr(getattr(match.referee.rules, option.name)) for match in matches}
        assert len(played) >= max(len(option.choices), 1 if option.kind == "text" else 2)
    unseen = {kind.__struct_config__.tag for kind in game.events} - NOT_FROM_PLAY
    unseen -= {event.type for match in matches for event in match.log}
    assert unseen == (set() if game.has_winner else {"abandoned"})


def test_each_games_own_invariants_hold_at_every_step(matches):
    for match in matches:
        game, rules, log = match.referee.game, match.referee.rules, []
        for position, events in match.steps:
            log += events
            INVARIANTS[game.key](rules, position.state, game.view(rules, position.state), log)


def test_somebody_who_is_in_can_move_until_the_one_event_that_ends_the_match(matches):
    for match in matches:
        endings = [event for event in match.log if event.type in ("finished", "abandoned")]
        assert (endings, match.position.state.phase) == (match.log[-1:], "over")
        for position, _ in match.steps[:-1]:
            awaited = match.referee.awaiting(position)
            assert awaited
            assert {each.seat for each in awaited} <= set(position.state.seats_in)
            assert position.state.phase in ("opening", *awaited[0].actions)


def test_every_accepted_set_of_three_man_rules_can_end_from_wherever_play_has_got_to():
    """Some throws always end the lap, in a number that has a bound. Fair dice must come to them."""
    game, rng = GAMES["three_man"], Random(5)
    for seed in range(MATCHES):
        match = random_match(game, seed, comings_and_goings=True, most_moves=40)
        position, rules = rng.choice(match.steps[:-1]).position, match.referee.rules
        referee = Referee(game, replace(rules, laps=max(position.state.round, 1)), None)
        passes = next(k for k, row in rules.rows.items() if "pass" in row and "reverse" not in row)
        # A row takes a throw, a crown, a hand-out, a race, a give with three throws, and a crown.
        for _ in range(9 * (position.state.seat_count + 2)):
            if not (awaiting := referee.awaiting(position)):
                break
            move = game.plain_move(referee.rules, position.state, awaiting[0])
            if isinstance(move, Roll):
                move = Roll(faces=dice_of(passes) if awaiting[0].dice == 2 else (3,))
                position = referee.play(position, awaiting[0].seat, move).position
            else:
                state = game.apply(referee.rules, position.state, awaiting[0].seat, move, [])
                position = replace(position, state=state)
        assert position.state.phase == "over", seed


@pytest.mark.parametrize("preset", GAMES["three_man"].presets, ids=lambda preset: preset.slug)
def test_every_preset_is_played_to_its_last_lap(preset):
    game = GAMES["three_man"]
    matches = [random_match(game, seed, preset.options, 3, False, 5000) for seed in range(6)]
    assert all(len(match.steps) < 5000 for match in matches)
    assert any(match.position.state.round == match.referee.rules.laps for match in matches)


def test_whatever_is_offered_can_be_played(matches):
    rng = Random(1)
    for referee, position in rng.sample(positions(matches), 3000):
        match = as_json(referee, position)
        offers = [awaited_move(match, awaited, rng) for awaited in match["awaiting"]]
        offers += [("call", {"seat": seat}) for seat in match["state"].get("may_call", ())]
        for name, body in offers:
            assert referee.play(position, *as_move(referee.game, name, body)).events


def test_any_seat_that_is_in_can_leave_at_any_moment(matches):
    rng = Random(2)
    for match in matches:
        referee, at = match.referee, rng.randrange(len(match.steps) - 1)
        log = [event for step in match.steps[: at + 1] for event in step.events]
        for seat in match.steps[at].position.state.seats_in:
            position, events = referee.play(match.steps[at].position, seat, Leave())
            assert bool(referee.awaiting(position)) != (events[-1].type == "finished")
            view = referee.game.view(referee.rules, position.state)
            INVARIANTS[referee.game.key](referee.rules, position.state, view, log + events)


def test_somebody_can_arrive_at_any_moment_and_changes_nothing_of_whose_move_it_is(matches):
    phases = set()
    for referee, position in Random(4).sample(positions(matches), 3000):
        state = position.state
        for seat in (*state.left, state.seat_count):
            if not referee.game.takes_late_arrivals or state.phase == "over" or seat == 16:
                with pytest.raises(Refusal):
                    referee.arrive(position, seat)
                continue
            after = referee.arrive(position, seat).position
            assert seat in after.state.seats_in
            was, now = (
                [(a.seat, a.actions) for a in referee.awaiting(p)] for p in (position, after)
            )
            assert now == was
            phases.add(state.phase)
    assert phases in (set(), {"opening", "roll", "give", "crown", "hand_out", "react"})


def test_any_move_by_anyone_is_played_or_refused_and_never_crashes(matches):
    rng, played = Random(3), 0
    for referee, position in positions(matches):
        number, numbers = rng.randint(-1, 7), tuple(rng.choices(range(-1, 8), k=rng.randint(0, 5)))
        kind = rng.choice(EVERY_MOVE)
        values = {"salt": rng.choice([None, "a", ":"]), "last": number > 3, "roll": number}
        values["to"] = number if kind.name == "crown" else numbers
        values |= {"cause": rng.choice(["dice", "rule"]), "by_host": number > 3}
        move = kind(
            **{f.name: values.get(f.name, rng.choice([None, numbers])) for f in fields(kind)}
        )
        with suppress(Refusal):
            played += bool(referee.play(position, rng.randint(-1, 4), move))
    assert 0 < played < len(positions(matches)) / 2


def test_a_finished_match_has_one_winner_and_proper_places_or_none_at_all(matches):
    for match in (match for match in matches if match.log[-1].type == "finished"):
        places, state = match.log[-1].places, match.position.state
        if not match.referee.game.has_winner:
            assert places == (None,) * state.seat_count
            continue
        assert [state.status_of(seat) for seat, place in enumerate(places) if place == 1] == ["in"]
        assert all(place == 1 + sorted(places).index(place) for place in places)
        assert [places[seat] for seat in state.left] == list(
            range(state.seat_count, state.seat_count - len(state.left), -1)
        )


def test_every_position_is_small_and_survives_json(matches):
    decoder = msgspec.json.Decoder(Position[matches[0].referee.game.state_type])
    for _, position in positions(matches):
        stored = msgspec.json.encode(position)
        assert len(stored) < 900
        assert decoder.decode(stored) == position


def test_the_log_survives_json_and_replays_through_the_same_positions(matches):
    decoder = msgspec.json.Decoder(list[Union[matches[0].referee.game.events]])  # noqa: UP007
    for match in matches:
        played = replay(match.referee, decoder.decode(msgspec.json.encode(match.log)))
        assert [step.position for step in played] == [step.position for step in match.steps]
