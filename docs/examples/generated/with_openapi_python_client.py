"""Plays a match with the client of openapi-python-client. docs/tutorial.md makes it."""

import os
import sys

from trey_client import AuthenticatedClient, Client, models
from trey_client.api.matches import (
    create_match,
    crown,
    give,
    hand_out,
    keep,
    list_rounds,
    react,
    roll,
)
from trey_client.api.players import create_player
from trey_client.api.presets import list_presets

url = os.environ.get("TREY_URL", "http://127.0.0.1:8000")
me = create_player.sync(client=Client(url), body=models.PlayerName(name="Ada"))
client = AuthenticatedClient(url, me.token)


def send(route, *path, **more):
    answer = route.sync(*path, client=client, **more)
    if isinstance(answer, models.Problem):
        sys.exit(f"{answer.code}: {answer.detail}")
    return answer


seats = [models.NewSeat(player=me.id), models.NewSeat(guest="Bo"), models.NewSeat(guest="Cy")]
wanted = models.NewMatch(variant=sys.argv[1], seats=seats)
for preset in send(list_presets).results:
    if preset.slug == sys.argv[1]:
        rules = models.ThreeManRulesOverrides.from_dict(preset.rules.to_dict())
        wanted = models.NewMatch(variant="three-man", rules=rules, seats=seats)
match = send(create_match, body=wanted)
while match.awaiting:
    awaited = match.awaiting[0]
    if "keep" in awaited.actions:
        body = models.KeepBody(positions=list(range(len(match.state.rolled))))
        match = send(keep, match.id, body=body)
    elif "give" in awaited.actions:
        match = send(give, match.id, body=models.GiveBody(to=awaited.targets[:1]))
    elif "crown" in awaited.actions:
        match = send(crown, match.id, body=models.CrownBody(to=awaited.targets[0]))
    elif "hand_out" in awaited.actions:
        body = models.HandOutBody(to=awaited.targets[:1] * awaited.count)
        match = send(hand_out, match.id, body=body)
    elif "react" in awaited.actions:
        match = send(react, match.id, body=models.ReactBody(seat=awaited.seat))
    else:
        match = send(roll, match.id, narrate=True)
    for event in match.events:
        print(f"{type(event).__name__} ({event.type_}): {event.text or ''}")

parts = (match.rules, match.state, *send(list_rounds, match.id).results)
print("It has", *sorted({type(each).__name__ for each in parts}))
print("The match is", match.status)
