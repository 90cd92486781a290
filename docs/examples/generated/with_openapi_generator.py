"""Plays a match with the Python client of OpenAPI Generator. docs/tutorial.md makes it."""

import os
import sys

import openapi_client as trey

url = os.environ.get("TREY_URL", "http://127.0.0.1:8000")
anyone = trey.ApiClient(trey.Configuration(url))
me = trey.PlayersApi(anyone).create_player(trey.PlayerName(name="Ada"))
api = trey.MatchesApi(trey.ApiClient(trey.Configuration(url, access_token=me.token)))

seats = [trey.NewSeat(player=me.id), trey.NewSeat(guest="Bo"), trey.NewSeat(guest="Cy")]
wanted = trey.NewMatch(variant=sys.argv[1], seats=seats)
for preset in trey.PresetsApi(anyone).list_presets(game="three_man").results:
    if preset.slug == sys.argv[1]:
        # Name the class: from a bare dict, this client would make options of Threes and drop these.
        rules = trey.ThreeManRulesOverrides.from_dict(preset.rules.to_dict())
        wanted = trey.NewMatch(variant="three-man", rules=trey.NewMatchRules(rules), seats=seats)
match = api.create_match(wanted)
while match.awaiting:
    awaited = match.awaiting[0]
    if "keep" in awaited.actions:
        body = trey.KeepBody(positions=list(range(len(match.state.actual_instance.rolled))))
        match = api.keep(match.id, keep_body=body)
    elif "give" in awaited.actions:
        match = api.give(match.id, give_body=trey.GiveBody(to=awaited.targets[:1]))
    elif "crown" in awaited.actions:
        match = api.crown(match.id, crown_body=trey.CrownBody(to=awaited.targets[0]))
    elif "hand_out" in awaited.actions:
        body = trey.HandOutBody(to=awaited.targets[:1] * awaited.count)
        match = api.hand_out(match.id, hand_out_body=body)
    elif "react" in awaited.actions:
        match = api.react(match.id, react_body=trey.ReactBody(seat=awaited.seat))
    else:
        match = api.roll(match.id, narrate=True)
    for event in (each.actual_instance for each in match.events):
        print(f"{type(event).__name__} ({event.type}): {event.text or ''}")

rounds = api.list_rounds(match.id).results
parts = (each.actual_instance for each in (match.rules, match.state, *rounds))
print("It has", *sorted({type(each).__name__ for each in parts}))
print("The match is", match.status)
