"""A seeded random player that knows no rules: it only reads what a front end would be sent.

`random_move` works on a match's JSON, so it can drive the API. `random_match` plays a whole match
on the pure rules.
"""

from dataclasses import dataclass, field
from random import Random

import msgspec

from games.rules.dice import secret_of_seed
from games.rules.events import Created, Event, Left, Started
from games.rules.options import InvalidRules
from games.rules.referee import Referee, Step
from games.rules.three_man.table import DEFAULT_TABLE, EFFECTS, RACES


def random_move(match, rng, calls=0.0, leaves=0.0):
    """The name and body of a legal move. `calls` and `leaves` are chances of an unawaited one.

    Where there are fouls, they are as likely as calls.
    """
    seats_in = [each["seat"] for each in match["seats"] if each["status"] == "in"]
    if rng.random() < leaves:
        return "leave", {"seat": rng.choice(seats_in)}
    if rng.random() < calls and (callers := match["state"].get("may_call")):
        return "call", {"seat": rng.choice(callers)}
    state = match["state"]
    if match["rules"].get("fouls", "off") != "off" and state["round"] and rng.random() < calls:
        if state["phase"] == "roll" and not state["gift"] and rng.random() < 0.5:
            return "foul", {"seat": state["roller"], "cause": "dice"}
        return "foul", {"seat": rng.choice(seats_in), "cause": "rule"}
    return awaited_move(match, rng.choice(match["awaiting"]), rng)


def awaited_move(match, awaited, rng):
    """The name and body of a move that this entry of `awaiting` offers."""
    name, body = rng.choice(awaited["actions"]), {"seat": awaited["seat"]}
    if name == "roll" and match["dice"]["source"] == "real":
        # Fair dice would seldom give a tie, a double or five 6s.
        faces = rng.choice([range(1, 7), range(1, 7), (3, 6), (6,)])
        body["faces"] = rng.choices(faces, k=awaited["dice"])
    elif name == "keep":
        thrown = range(len(match["state"]["rolled"]))
        chosen = rng.sample(thrown, rng.choice([len(thrown), rng.randint(1, len(thrown))]))
        body["positions"] = sorted({*chosen, *awaited["must_keep"]})
    elif name == "give":
        targets = awaited["targets"]
        body["to"] = rng.sample(targets, rng.randint(1, min(2, len(targets))))
    elif name == "crown":
        body["to"] = rng.choice(awaited["targets"])
    elif name == "hand_out":
        body["to"] = rng.choices(awaited["targets"], k=awaited["count"])
    elif name == "react":
        body["last"] = rng.random() < 0.1
    return name, body


def random_options(game, rng):
    """Valid options of `game`, as JSON. Numbers stay small, so that limits are reached."""
    while True:
        options = {each.name: _value(each, rng) for each in game.rules_type.options()}
        try:
            game.rules_type.parse(options)
        except InvalidRules:
            continue
        return options


def _value(option, rng):
    if option.nullable and rng.random() < 0.4:
        return None
    match option.kind:
        case "choice":
            return rng.choice(list(option.choices))
        case "number":
            return rng.randint(option.least, option.most if option.most <= 6 else 4)
        case "flag":
            return rng.random() < 0.5
        case "table":
            return {key: _row(rng) for key in _rolls(rng)}
        case "rolls":
            return _rolls(rng)
        case "notes":
            return dict.fromkeys(_rolls(rng), "Make up a rule")
    return option.default


def _rolls(rng):
    """In the order of the table."""
    return sorted(rng.sample(list(DEFAULT_TABLE), rng.choice([0, 3, 12, 21])))


def _row(rng):
    others = [each for each in EFFECTS if each not in RACES]
    return rng.sample([*others, "three_man", "hand_out", rng.choice(RACES)], rng.randint(0, 6))


def as_json(referee, position):
    """The parts of a match's JSON that `random_move` reads."""
    state = position.state
    return {
        "seats": [{"seat": n, "status": state.status_of(n)} for n in range(state.seat_count)],
        "rules": msgspec.structs.asdict(referee.rules),
        "awaiting": msgspec.to_builtins(referee.awaiting(position)),
        "state": msgspec.to_builtins(referee.game.view(referee.rules, state)),
        "dice": {"source": "real" if referee.secret is None else "seeded"},
    }


def as_move(game, name, body):
    """The seat and the `Move` that a request stands for."""
    kind = next(each for each in game.moves if each.name == name)
    return body["seat"], msgspec.convert(body, kind)


@dataclass
class RandomMatch:
    referee: Referee
    steps: list[Step] = field(default_factory=list)

    @property
    def position(self):
        return self.steps[-1].position

    @property
    def log(self) -> list[Event]:
        """Every event, from `created` on."""
        started = Started(tuple(range(self.steps[0].position.state.seat_count)))
        return [Created(), started, *(event for step in self.steps for event in step.events)]


def random_match(
    game, seed, options=None, seats=None, real_dice=None, most_moves=150, comings_and_goings=False
):
    """A match with calls, fouls, leavers, salts and time-outs, played out or up to `most_moves`.

    `comings_and_goings` adds removals and, if the game has them, late arrivals. Whatever is not
    given is drawn from `seed`.
    """
    rng = Random(f"{game.key}:{seed}")
    rules = game.rules_type.parse(random_options(game, rng) if options is None else options)
    real_dice = rng.random() < 0.5 if real_dice is None else real_dice
    referee = Referee(game, rules, None if real_dice else secret_of_seed(str(seed)))
    seats = seats or rng.choice([*game.seats[:4], rng.choice(game.seats)])
    leaves = rng.choice([0, 0.01, 0.06])
    time_outs = rng.choice([0.05, 0.4]) if rules.move_seconds and not real_dice else 0

    match = RandomMatch(referee, [referee.start(seats)])
    while referee.awaiting(position := match.position):
        if len(match.steps) > most_moves:
            match.steps.append(referee.stop(position, "called_off"))
        elif comings_and_goings and (step := _coming_or_going(referee, position, rng)):
            match.steps.append(step)
        elif rng.random() < time_outs:
            match.steps.append(referee.time_out(position))
        else:
            name, body = random_move(as_json(referee, position), rng, calls=0.1, leaves=leaves)
            if name == "roll" and not real_dice and body["seat"] not in position.have_rolled:
                body["salt"] = rng.choice([None, f"salt-{body['seat']}"])
            if name == "foul":
                body["by_host"] = rng.random() < 0.5
            match.steps.append(referee.play(position, *as_move(game, name, body)))
    return match


def _coming_or_going(referee, position, rng):
    game, state, chance = referee.game, position.state, rng.random()
    may_arrive = [*state.left, *([state.seat_count] if state.seat_count + 1 in game.seats else [])]
    if chance < 0.05 and game.takes_late_arrivals and may_arrive:
        return referee.arrive(position, rng.choice(may_arrive))
    if chance > 0.995:
        return referee.leave(position, Left(rng.choice(state.seats_in), removed=True))
    return None
